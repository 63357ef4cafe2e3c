@tool
extends Node3D
## Dims each lamp by its schedule, its group, the daylight and its flicker, and plays its animation.
## A lamp's settings are in its "lamp" metadata.

const Atmosphere := preload("atmosphere.gd")

## Lamps flicker and move only within this many metres of what the camera looks at.
const LIVELY_DISTANCE: float = 60.0

## The glow of the air round the lamps, with one instance for each.
@export var halos: MultiMesh

var _lamps: Array[Lamp] = []
var _lively: Array[Lamp] = []
var _last_state: Array = []
var _noise := FastNoiseLite.new()


class Lamp:
	var light: Light3D
	var index: int
	var home: Transform3D
	var color: Color
	var energy: float
	var schedule: String
	var group: String
	## Whether daylight outshines the lamp.
	var fades_by_day: bool
	var flicker: float
	var halo_radius: float
	var halo_strength: float
	var follows_player: bool
	## The offset from the player, if the lamp follows one.
	var offset: Vector3
	## Even samples of one loop. Each is an offset and a turn, and a tint with a strength in alpha.
	var moves: PackedVector4Array
	var tints: PackedColorArray
	var loop_seconds: float = 1.0
	var spin: float
	var level: float


func _ready() -> void:
	_noise.noise_type = FastNoiseLite.TYPE_VALUE
	_noise.fractal_octaves = 2
	_noise.frequency = 5.0
	for child: Node in get_children():
		if child is Light3D and child.has_meta(&"lamp"):
			var lamp := Lamp.new()
			var settings: Dictionary = child.get_meta(&"lamp")
			for key: String in settings:
				lamp.set(key, settings[key])
			lamp.light = child as Light3D
			lamp.index = _lamps.size()
			lamp.home = lamp.light.transform
			_lamps.append(lamp)
			if lamp.flicker > 0.0 or lamp.follows_player or not lamp.moves.is_empty():
				_lively.append(lamp)
	halos.instance_count = _lamps.size()


func update(
	atmosphere: Atmosphere,
	groups: Dictionary[String, Vector2],
	seconds: float,
	focus: Vector3,
	player: Node3D
) -> void:
	var exposure: float = atmosphere.number("exposure")
	var by_day: float = atmosphere.number("lamp_share")
	var state: Array = [snappedf(atmosphere.hour, 0.02), snappedf(by_day * exposure, 0.005)]
	state.append_array(groups.values())
	if state != _last_state:
		_last_state = state
		for lamp: Lamp in _lamps:
			var switch: Vector2 = groups.get(lamp.group, Vector2.ONE)
			lamp.level = atmosphere.level_of(lamp.schedule) * switch.x * switch.y * exposure
			lamp.level *= by_day if lamp.fades_by_day else 1.0
			_show(lamp, seconds, player)
	for lamp: Lamp in _lively:
		var is_near: bool = (
			lamp.follows_player or lamp.home.origin.distance_to(focus) < LIVELY_DISTANCE
		)
		if lamp.level > 0.0 and is_near:
			_show(lamp, seconds, player)


func _show(lamp: Lamp, seconds: float, player: Node3D) -> void:
	var dip: float = 0.5 + 0.5 * _noise.get_noise_2d(seconds, 7.3 * lamp.index)
	var level: float = lamp.level * (1.0 - lamp.flicker * dip)
	var place: Transform3D = lamp.home
	var color: Color = lamp.color
	if lamp.follows_player and player:
		place.origin = to_local(player.global_position) + lamp.offset
	if not lamp.moves.is_empty():
		var along: float = fposmod(seconds / lamp.loop_seconds, 1.0) * (lamp.moves.size() - 1)
		var index: int = floori(along)
		var move: Vector4 = lamp.moves[index].lerp(lamp.moves[index + 1], along - index)
		var tint: Color = lamp.tints[index].lerp(lamp.tints[index + 1], along - index)
		place.origin += Vector3(move.x, move.y, move.z)
		place.basis = place.basis.rotated(Vector3.DOWN, move.w + lamp.spin * seconds)
		color *= Color(tint, 1.0)
		level *= tint.a
	# Moving a light redraws its shadows.
	if lamp.light.transform != place:
		lamp.light.transform = place
	lamp.light.visible = level > 0.002
	lamp.light.light_energy = lamp.energy * level
	lamp.light.light_color = color
	var halo_size: float = lamp.halo_radius * float(lamp.light.visible)
	halos.set_instance_transform(
		lamp.index, Transform3D(Basis.from_scale(Vector3.ONE * halo_size), place.origin)
	)
	halos.set_instance_color(lamp.index, color.srgb_to_linear() * lamp.halo_strength * level)
