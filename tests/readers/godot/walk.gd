extends SceneTree
## Walks the player of the sample's export by keyboard, in the 3D scene or in the 2D one, and prints
## where it gets to as JSON. Places are in cells: east, up and south.

const CELL: float = 16.0

var _found: Dictionary[String, Variant] = {}


func _initialize() -> void:
	change_scene_to_file(OS.get_cmdline_user_args()[0])
	await scene_changed
	_level().set(&"hour", 9.5)
	await _hold(KEY_D, 0.2)
	await _walk_from(Vector2(32.5, 30.5), KEY_W, 2.0)
	_found["wall"] = _place()

	await _walk_from(Vector2(37.5, 31.5), KEY_D, 2.5)
	_found["bridge"] = _place()
	await _hold(KEY_S, 1.5)
	_found["parapet"] = _place()
	await _walk_from(Vector2(37.5, 31.5), KEY_D, 7.5)
	_found["far bank"] = _place()
	if current_scene is Node3D:
		var map: RID = (current_scene as Node3D).get_world_3d().navigation_map
		var goal := Vector3(60.5, 0.0, 36.5)
		var path := NavigationServer3D.map_get_path(map, Vector3(35.5, 0.0, 36.5), goal, true)
		_found["path"] = Array(path).map(func(at: Vector3) -> Array: return [at.x, at.y, at.z])

	await _walk_from(Vector2(34.5, 30.5), KEY_W, 1.5)
	_found["behind the door"] = [current_scene.scene_file_path, _level().get(&"hour")]
	await _hold(KEY_S, 1.5)
	_found["back outside"] = [current_scene.scene_file_path, _place()]
	print(JSON.stringify(_found))
	quit()


func _level() -> Node:
	return current_scene.get_node("Level")


func _player() -> Node:
	return get_first_node_in_group(&"player")


func _place() -> Array[float]:
	if _player() is Node2D:
		var point: Vector2 = (_player() as Node2D).position / CELL
		return [point.x, 0.0, point.y]
	var at: Vector3 = (_player() as Node3D).position
	return [at.x, at.y, at.z]


func _walk_from(cell: Vector2, key: Key, seconds: float) -> void:
	if _player() is Node2D:
		(_player() as Node2D).position = cell * CELL
	else:
		(_player() as Node3D).position = Vector3(cell.x, 0.1, cell.y)
	await _hold(key, seconds)


## Holds a key down for some seconds, or until the scene changes.
func _hold(key: Key, seconds: float) -> void:
	var scene: int = current_scene.get_instance_id()
	_press(key, true)
	for frame: int in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame
		if not current_scene or current_scene.get_instance_id() != scene:
			break
	_press(key, false)
	for frame: int in 10:
		await physics_frame


func _press(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
