@tool
extends Node3D
## Applies the mood zones, which are its children from the lowest priority up. Light and fog change
## where a zone is. The grade, the exposure and the weather change as the player walks in.
## A zone's settings are in its "mood" metadata.

const Atmosphere := preload("atmosphere.gd")

## The shaders take this many zones and corners, and get the nearest.
const MOST_ZONES: int = 16
const MOST_CORNERS: int = 256
## A roof has lifted when the player is this many metres inside its room.
const ROOF_LIFT_DISTANCE: float = 0.6

var _zones: Array[Zone] = []


class Zone:
	var index: int
	var corners: PackedVector2Array
	var bounds: Rect2
	var feather: float
	var schedule: String
	var weather: String
	var exposure: float
	var has_grade: bool
	var lift: Vector3
	var gamma: Vector3
	var gain: Vector3
	var saturation: float
	## What multiplies the sky's light, and in w whether the zone changes the light at all.
	var sky: Vector4
	## What multiplies the sun's light, and in w whether the zone is a room.
	var sun: Vector4
	## The fog's density, height and ground level, and in w whether the zone has its own fog.
	var fog: Vector4
	var fog_color: Vector4
	## The area whose roof lifts, if the zone is a room.
	var roof: Rect2

	## How far inside the zone a point is. Outside it is 0.
	func depth_at(point: Vector2) -> float:
		if not bounds.has_point(point) or not Geometry2D.is_point_in_polygon(point, corners):
			return 0.0
		var depth: float = INF
		for side: int in corners.size():
			var nearest: Vector2 = Geometry2D.get_closest_point_to_segment(
				point, corners[side - 1], corners[side]
			)
			depth = minf(depth, point.distance_to(nearest))
		return depth

	func weight_at(point: Vector3, atmosphere: Atmosphere) -> float:
		var inside: float = smoothstep(0.0, feather, depth_at(Vector2(point.x, point.z)))
		return inside * level(atmosphere) if inside > 0.0 else 0.0

	func level(atmosphere: Atmosphere) -> float:
		return clampf(atmosphere.level_of(schedule), 0.0, 1.0)

	func distance_to(point: Vector2) -> float:
		return point.distance_to(point.clamp(bounds.position, bounds.end))


func _ready() -> void:
	for child: Node in get_children():
		var settings: Dictionary = child.get_meta(&"mood", {})
		if settings:
			var zone := Zone.new()
			for key: String in settings:
				zone.set(key, settings[key])
			zone.index = _zones.size()
			_zones.append(zone)


## The weathers of the zones that hold a point, each with its share.
func weathers_at(point: Vector3, atmosphere: Atmosphere) -> Dictionary[String, float]:
	var weathers: Dictionary[String, float] = {}
	for zone: Zone in _zones:
		if zone.weather and zone.weight_at(point, atmosphere) > 0.0:
			weathers[zone.weather] = zone.weight_at(point, atmosphere)
	return weathers


## Changes the atmosphere's grade and exposure for a listener, and returns the shaders' parameters.
func apply(listener: Vector3, atmosphere: Atmosphere) -> Dictionary[StringName, Variant]:
	var point := Vector2(listener.x, listener.z)
	var parameters: Dictionary[StringName, Variant] = _nearest_zones(point, atmosphere)
	var grade := Basis(Vector3.ZERO, Vector3.ONE, Vector3.ONE)
	var saturation: float = 1.0
	var stops: float = 0.0
	parameters[&"roof_lift"] = 0.0
	for zone: Zone in _zones:
		var weight: float = zone.weight_at(listener, atmosphere)
		if zone.has_grade:
			grade.x = grade.x.lerp(zone.lift, weight)
			grade.y = grade.y.lerp(zone.gamma, weight)
			grade.z = grade.z.lerp(zone.gain, weight)
			saturation = lerpf(saturation, zone.saturation, weight)
		if zone.exposure != 0.0:
			stops = lerpf(stops, zone.exposure, weight)
		if zone.roof.has_area() and weight > 0.0:
			parameters[&"roof_area"] = zone.roof
			parameters[&"roof_lift"] = smoothstep(0.0, ROOF_LIFT_DISTANCE, zone.depth_at(point))
	atmosphere.values["lift"] += grade.x
	atmosphere.values["gamma"] *= grade.y
	atmosphere.values["gain"] *= grade.z
	atmosphere.values["saturation"] *= saturation
	atmosphere.values["exposure"] *= 2.0 ** stops
	return parameters


func _nearest_zones(point: Vector2, atmosphere: Atmosphere) -> Dictionary[StringName, Variant]:
	var near: Array[Zone] = _zones.filter(
		func(zone: Zone) -> bool: return zone.sky.w + zone.fog.w > 0.0
	)
	near.sort_custom(
		func(a: Zone, b: Zone) -> bool: return a.distance_to(point) < b.distance_to(point)
	)
	near = near.slice(0, MOST_ZONES)
	near.sort_custom(func(a: Zone, b: Zone) -> bool: return a.index < b.index)
	var corners := PackedVector2Array()
	var rows := PackedVector4Array()
	for zone: Zone in near:
		if corners.size() + zone.corners.size() <= MOST_CORNERS:
			var area: Rect2 = zone.bounds
			rows.append(Vector4(area.position.x, area.position.y, area.end.x, area.end.y))
			rows.append(
				Vector4(corners.size(), zone.corners.size(), zone.feather, zone.level(atmosphere))
			)
			rows.append_array([zone.sky, zone.sun, zone.fog, zone.fog_color])
			corners.append_array(zone.corners)
	return {&"zone_row_count": rows.size(), &"zone_rows": rows, &"zone_corners": corners}
