extends CharacterBody3D
## A player to try the level with. Nothing else depends on it, so you can delete it.
## The arrow keys or WASD walk, Shift runs, Q and R turn the camera, and [ and ] change the hour.

const Controls := preload("controls.gd")

const GRAVITY: float = 30.0
## The camera turns this many radians a second.
const TURN_RATE: float = 1.6

## The walking speed, in metres a second.
@export var speed: float = 3.0
## The mesh of each animation and facing, such as "walk down".
@export var poses: Dictionary[String, Mesh] = {}

var _facing: String = "down"

@onready var _sprite: MeshInstance3D = $Sprite
@onready var _rig: Node3D = $CameraRig


func _physics_process(delta: float) -> void:
	Controls.turn_clock(get_tree(), delta)
	_rig.rotate_y(Controls.axis(KEY_Q, KEY_R) * TURN_RATE * delta)
	var asked: Vector2 = Controls.direction()
	var fall: float = 0.0 if is_on_floor() else velocity.y - GRAVITY * delta
	velocity = _rig.basis * Vector3(asked.x, 0.0, asked.y) * speed + Vector3.UP * fall
	move_and_slide()
	if asked:
		_facing = Controls.facing(asked)
	_sprite.mesh = poses[("walk " if asked else "idle ") + _facing]
