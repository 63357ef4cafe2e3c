extends RefCounted
## The keys of the players that come with an export. They need no entries in the input map.

const RUNNING: float = 1.75
const FACINGS: Array[String] = ["right", "down", "left", "up"]
## Holding [ or ] changes the time by this many hours a second.
const HOURS_A_SECOND: float = 3.0


## The direction that the arrow keys, WASD or a gamepad ask for. It is longer while Shift is down.
static func direction() -> Vector2:
	var asked: Vector2 = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	asked += Vector2(axis(KEY_A, KEY_D), axis(KEY_W, KEY_S))
	return asked.limit_length() * (RUNNING if Input.is_key_pressed(KEY_SHIFT) else 1.0)


static func axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


## The name of a direction on the screen.
static func facing(toward: Vector2) -> String:
	return FACINGS[posmod(roundi(toward.angle() / TAU * 4.0), 4)]


## Moves the clock of each level while [ or ] is down.
static func turn_clock(tree: SceneTree, delta: float) -> void:
	var hours: float = axis(KEY_BRACKETLEFT, KEY_BRACKETRIGHT) * HOURS_A_SECOND * delta
	if hours != 0.0:
		for level: Node in tree.get_nodes_in_group(&"lamplight_levels"):
			var hour: float = level.get(&"hour")
			level.set(&"hour", fposmod(hour + hours, 24.0))
