extends Area3D
## Switches a light group when a body of the group "player" uses it. E pulls a lever.

enum Kind { LEVER, PLATE, ENTRY_ON, ENTRY_OFF }

const Level := preload("level.gd")

@export var light_group: String = ""
@export var kind: Kind = Kind.LEVER
## The seconds that the lights take to change.
@export var fade: float = 0.4

var _players: int = 0

@onready var _level: Level = owner


func _ready() -> void:
	body_entered.connect(_count.bind(1))
	body_exited.connect(_count.bind(-1))


## Switches the group the other way, as pulling the lever does.
func pull() -> void:
	_level.switch_group(light_group, not _level.is_group_on(light_group), fade)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	var is_pulled: bool = key.pressed and not key.echo and key.physical_keycode == KEY_E
	if is_pulled and kind == Kind.LEVER and _players > 0:
		pull()


func _count(body: Node3D, change: int) -> void:
	if not body.is_in_group(&"player"):
		return
	_players += change
	if kind == Kind.PLATE:
		_level.switch_group(light_group, _players > 0, fade)
	elif kind != Kind.LEVER and change > 0:
		_level.switch_group(light_group, kind == Kind.ENTRY_ON, fade)
