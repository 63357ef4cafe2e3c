@tool
extends Node2D
## A 2D level from Lamplight, with its baked light blended by [member hour].
## To light a character of your own, give it the material in lit_character.tres.
## Every export overwrites this file.

const Atmosphere := preload("atmosphere.gd")
const Door := preload("door.gd")

## The time of day.
@export_range(0.0, 24.0, 0.01) var hour: float = 12.0
## The seconds that a whole day takes while the game runs. At 0 the clock stands still.
@export_range(0.0, 3600.0, 1.0, "or_greater", "suffix:s") var day_length: float = 0.0

@export_group("From Lamplight")
@export var data: JSON
@export var materials: Array[ShaderMaterial] = []
## The weather that the light was baked in.
@export var baked_weather: String = ""
## The hours that were baked, in order, and the light map of each.
@export var baked_hours: PackedFloat32Array
@export var light_maps: Array[Texture2D] = []

var _atmosphere: Atmosphere


func _ready() -> void:
	_atmosphere = Atmosphere.new(data)
	_atmosphere.fade_to(baked_weather, INF)
	if not Engine.is_editor_hint():
		Door.receive(self)
	_process(0.0)


func _process(delta: float) -> void:
	if day_length > 0.0 and not Engine.is_editor_hint():
		hour = fposmod(hour + 24.0 * delta / day_length, 24.0)
	var next: int = baked_hours.bsearch(hour, false) % baked_hours.size()
	var since: float = fposmod(hour - baked_hours[next - 1], 24.0)
	var until: float = fposmod(baked_hours[next] - hour, 24.0)
	var share: float = since / maxf(since + until, 1e-3)
	var baked: Vector3 = _open_light(baked_hours[next - 1]).lerp(
		_open_light(baked_hours[next]), share
	)
	var parameters: Dictionary[StringName, Variant] = {
		&"light_before": light_maps[next - 1],
		&"light_after": light_maps[next],
		&"blend": share,
		&"baked_daylight": baked,
		&"daylight": _open_light(hour),
		&"to_level": _to_level(),
		&"glow_levels": _atmosphere.glow_levels(),
		&"saturation": _atmosphere.number("saturation"),
	}
	for key: String in ["lift", "gamma", "gain"]:
		parameters[key] = _atmosphere.values[key]
	for lit: ShaderMaterial in materials:
		for key: StringName in parameters:
			lit.set_shader_parameter(key, parameters[key])


## The light on open ground at an hour. The atmosphere is left at that hour.
func _open_light(at_hour: float) -> Vector3:
	_atmosphere.update(at_hour, {})
	var light: Vector3 = _atmosphere.values["skylight"] + _atmosphere.values["sunlight"]
	return light * _atmosphere.number("exposure")


func _to_level() -> Basis:
	var inverse: Transform2D = global_transform.affine_inverse()
	var columns: Array[Vector3] = []
	for column: int in 3:
		columns.append(Vector3(inverse[column].x, inverse[column].y, float(column == 2)))
	return Basis(columns[0], columns[1], columns[2])
