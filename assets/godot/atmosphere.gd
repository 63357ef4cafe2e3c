extends RefCounted
## Reads the light of an hour from the tables that Lamplight sampled for each weather.

## The share of each weather in the mix that shows.
var weathers: Dictionary[String, float] = {}
var hour: float = 0.0
## The values that do not change, such as the day's cross-fade.
var constants: Dictionary[String, float] = {}
## The values of this moment. A plain number is in x.
var values: Dictionary[String, Vector3] = {}
## What the look's tone curve and look-up table make of each grey, from black to white.
var tones: PackedVector3Array

var _tracks: Dictionary[String, Dictionary] = {}
var _schedules: Dictionary[String, PackedVector3Array] = {}
var _faded: Dictionary[String, float] = {}


func _init(data: JSON) -> void:
	var root: Dictionary = data.data
	var all: Dictionary = root["weathers"]
	for weather: String in all:
		var tracks: Dictionary = all[weather]
		_tracks[weather] = _unpack_each(tracks)
	var schedules: Dictionary = root["schedules"]
	_schedules = _unpack_each(schedules)
	var numbers: Dictionary = root["constants"]
	constants.assign(numbers)
	var curve: Array = root["tones"]
	tones = _unpack(curve)


static func weather_names(data: JSON) -> PackedStringArray:
	var all: Dictionary = data.data["weathers"]
	return PackedStringArray(all.keys().filter(func(name: String) -> bool: return name != ""))


## The value of a track whose samples are spread evenly over the day.
static func sample(track: PackedVector3Array, at_hour: float) -> Vector3:
	var place: float = fposmod(at_hour, 24.0) / 24.0 * track.size()
	var index: int = floori(place)
	return track[index % track.size()].lerp(track[(index + 1) % track.size()], place - index)


## Fades toward a weather for some seconds. A name that the level lacks means calm, clear weather.
func fade_to(weather: String, seconds: float) -> void:
	var wanted: String = weather if _tracks.has(weather) else ""
	var before: float = _faded.get_or_add(wanted, 0.0)
	var after: float = minf(before + seconds / maxf(constants["cross_fade"], 1e-3), 1.0)
	for other: String in _faded.keys():
		_faded[other] *= (1.0 - after) / maxf(1.0 - before, 1e-6)
		if _faded[other] < 1e-3:
			_faded.erase(other)
	_faded[wanted] = after


## Works out [member values]. Each of the [param local] weathers replaces a share of the others.
func update(at_hour: float, local: Dictionary[String, float]) -> void:
	hour = at_hour
	weathers = _faded.duplicate()
	for name: String in local:
		if _tracks.has(name):
			for other: String in weathers:
				weathers[other] *= 1.0 - local[name]
			weathers[name] = weathers.get(name, 0.0) + local[name]
	values.clear()
	for name: String in weathers:
		for key: String in _tracks[name]:
			var track: PackedVector3Array = _tracks[name][key]
			values[key] = values.get(key, Vector3.ZERO) + sample(track, hour) * weathers[name]


func number(key: String) -> float:
	return values[key].x


## How far on a schedule is at this hour. What has no schedule is always on.
func level_of(schedule: String) -> float:
	var key: String = schedule.to_lower()
	return sample(_schedules[key], hour).x if _schedules.has(key) else 1.0


## What the level's shaders need of this moment, apart from its mood zones.
func shader_parameters() -> Dictionary[StringName, Variant]:
	var parameters: Dictionary[StringName, Variant] = {}
	for key: String in ["toward_sun", "sunlight", "skylight", "sky_color"]:
		parameters[key] = values[key]
	for key: String in ["exposure", "lamp_share", "fog", "clouds", "wind", "wet", "snow"]:
		parameters[key] = number(key)
	parameters[&"glow_levels"] = glow_levels()
	return parameters


## The level of each schedule that the art glows on, by its number in the glow texture.
func glow_levels() -> PackedFloat32Array:
	var levels := PackedFloat32Array()
	for index: int in roundi(constants["glow_schedules"]):
		levels.append(level_of("glow %d" % index))
	return levels


static func _unpack_each(tracks: Dictionary) -> Dictionary[String, PackedVector3Array]:
	var unpacked: Dictionary[String, PackedVector3Array] = {}
	for key: String in tracks:
		var samples: Array = tracks[key]
		unpacked[key] = _unpack(samples)
	return unpacked


static func _unpack(samples: Array) -> PackedVector3Array:
	var track := PackedVector3Array()
	for value: Variant in samples:
		var parts: Array[float] = []
		parts.assign(value if value is Array else [value, 0.0, 0.0])
		track.append(Vector3(parts[0], parts[1], parts[2]))
	return track
