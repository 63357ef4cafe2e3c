extends CharacterBody2D
## A player to try the 2D level with. Nothing else depends on it, so you can delete it.
## The arrow keys or WASD walk, Shift runs, and [ and ] change the hour.

const Controls := preload("controls.gd")

## The walking speed, in pixels a second.
@export var speed: float = 50.0
## The camera shows about this many pixels of the map from top to bottom.
@export var view_height: float = 240.0

var _facing: String = "down"

@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _camera: Camera2D = $Camera


func _physics_process(delta: float) -> void:
	Controls.turn_clock(get_tree(), delta)
	_camera.zoom = Vector2.ONE * maxf(roundf(get_viewport_rect().size.y / view_height), 1.0)
	var asked: Vector2 = Controls.direction()
	velocity = asked * speed
	move_and_slide()
	if asked:
		_facing = Controls.facing(asked)
	_sprite.play(("walk " if asked else "idle ") + _facing)
