@tool
extends Node3D
## A level from Lamplight. Set [member hour] and [member weather], and the sun, the moon, the sky,
## the fog, the grade, the lamps and the particles follow, in the editor as well as in the game.
## Every export overwrites this file.

const Atmosphere := preload("atmosphere.gd")
const Door := preload("door.gd")
const Emitters := preload("emitters.gd")
const Lamps := preload("lamps.gd")
const Moods := preload("moods.gd")
const SkyLight := preload("sky_light.gd")

## The time of day.
@export_range(0.0, 24.0, 0.01) var hour: float = 12.0
## The name of a weather. While the game runs, a new one fades in.
@export var weather: String = ""
## The seconds that a whole day takes while the game runs. At 0 the clock stands still.
@export_range(0.0, 3600.0, 1.0, "or_greater", "suffix:s") var day_length: float = 0.0

@export_group("From Lamplight")
@export var data: JSON
@export var materials: Array[ShaderMaterial] = []
## The dimmer of each light group, and the level of its switch, by its name in lower case.
@export var light_groups: Dictionary[String, Vector2] = {}

var _atmosphere: Atmosphere
var _switches: Dictionary[String, Vector2] = {}
var _seconds: float = 0.0

@onready var _sky: SkyLight = $Sky
@onready var _lamps: Lamps = $Lamps
@onready var _moods: Moods = $Moods
@onready var _emitters: Emitters = $Emitters


func _ready() -> void:
	_atmosphere = Atmosphere.new(data)
	for group: String in light_groups:
		_switches[group] = Vector2(light_groups[group].y, INF)
	if not Engine.is_editor_hint():
		Door.receive(self)
	_atmosphere.fade_to(weather, INF)
	_process(0.0)


func _process(delta: float) -> void:
	_seconds += delta
	if day_length > 0.0 and not Engine.is_editor_hint():
		hour = fposmod(hour + 24.0 * delta / day_length, 24.0)
	for group: String in _switches:
		var now: Vector2 = light_groups[group]
		now.y = move_toward(now.y, _switches[group].x, minf(delta * _switches[group].y, 1e6))
		light_groups[group] = now

	var focus: Vector3 = _camera_focus()
	var player := get_tree().get_first_node_in_group(&"player") as Node3D
	var listener: Vector3 = to_local(player.global_position) if player else focus
	_atmosphere.fade_to(weather, INF if Engine.is_editor_hint() else delta)
	_atmosphere.update(hour, _moods.weathers_at(listener, _atmosphere))
	var parameters: Dictionary[StringName, Variant] = _atmosphere.shader_parameters()
	parameters.merge(_moods.apply(listener, _atmosphere))
	parameters.merge(
		{
			&"seconds": _seconds,
			&"listener": listener,
			&"focus": focus,
			&"horizon": SkyLight.horizon(_eye(), _camera()),
			&"to_level": global_transform.affine_inverse()
		}
	)
	_sky.update(_atmosphere, _eye().origin.distance_to(focus))
	_lamps.update(_atmosphere, light_groups, _seconds, focus, player)
	_emitters.update(_atmosphere, light_groups, focus, _eye().basis.z.y)
	for material: ShaderMaterial in materials:
		for key: StringName in parameters:
			material.set_shader_parameter(key, parameters[key])


## Switches a light group on or off, over some seconds.
func switch_group(group: String, is_on: bool, seconds: float = 0.0) -> void:
	var key: String = group.to_lower()
	light_groups.get_or_add(key, Vector2.ONE)
	_switches[key] = Vector2(float(is_on), 1.0 / maxf(seconds, 1e-6))


## Whether a light group is on, or is fading on.
func is_group_on(group: String) -> bool:
	var key: String = group.to_lower()
	return not _switches.has(key) or _switches[key].x > 0.0


func _validate_property(property: Dictionary) -> void:
	if property["name"] == "weather" and data:
		property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
		property["hint_string"] = ",".join(Atmosphere.weather_names(data))


func _camera() -> Camera3D:
	var viewport: Viewport = get_viewport()
	if Engine.is_editor_hint():
		viewport = Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d")
	return viewport.get_camera_3d()


## The transform of the camera that shows the level, in the level's own space.
func _eye() -> Transform3D:
	var camera: Camera3D = _camera()
	return global_transform.affine_inverse() * camera.global_transform if camera else Transform3D()


## The point of the ground that the camera looks at, or one just ahead if it looks over the ground.
func _camera_focus() -> Vector3:
	var eye: Transform3D = _eye()
	var distance: float = maxf(eye.origin.y, 0.0) / maxf(eye.basis.z.y, 0.15)
	return eye.origin - eye.basis.z * distance
