extends Node
## A door of an Area3D or an Area2D. When a body of the group "player" walks into it, it changes to
## the scene that it leads to, and puts that scene's player at its destination.

## A player has walked into the door.
signal entered(body: Node)

## What the next level takes over: the hour, the weather, and where its player arrives.
static var _journey: Dictionary = {}

## The scene that the door leads to, from the folder of its level. If it is empty, the door leads
## to another place of the same level.
@export var scene: String = ""
## Where the player arrives, in the destination's own space. If it is null, the player stays at
## the start.
@export var arrival: Variant = null
## Turn this off to handle [signal entered] yourself.
@export var travels: bool = true

## A player who arrives in a door has to leave it before it takes them anywhere.
var _ready_frame: int = 0


func _ready() -> void:
	_ready_frame = Engine.get_physics_frames() + 3
	connect(&"body_entered", _on_body_entered)
	add_to_group(&"lamplight_doors")


## Gives a level that has just been entered what the last one handed over.
static func receive(level: Node) -> void:
	for key: String in ["hour", "weather", "day_length"]:
		if _journey.has(key) and key in level:
			level.set(key, _journey[key])
	_place_player.call_deferred(level, _journey.get("arrival"))
	_journey = {}


static func _place_player(level: Node, point: Variant) -> void:
	var player: Node = level.get_tree().get_first_node_in_group(&"player")
	if player and point != null:
		player.set(&"global_position", level.call(&"to_global", point))
		var later: int = Engine.get_physics_frames() + 3
		level.get_tree().set_group(&"lamplight_doors", "_ready_frame", later)


func _on_body_entered(body: Node) -> void:
	if not body.is_in_group(&"player") or Engine.get_physics_frames() <= _ready_frame:
		return
	entered.emit(body)
	if not travels:
		return
	if scene.is_empty():
		_place_player.call_deferred(owner, arrival)
		return
	var path: String = owner.scene_file_path.get_base_dir().path_join(scene).simplify_path()
	if not ResourceLoader.exists(path):
		push_warning("The door %s leads to %s, which has not been exported." % [name, path])
		return
	_journey = {"arrival": arrival}
	for key: String in ["hour", "weather", "day_length"]:
		if key in owner:
			_journey[key] = owner.get(key)
	get_tree().change_scene_to_file.call_deferred(path)
