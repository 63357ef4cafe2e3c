@tool
extends Node3D
## Runs the particles of the map's zones and of the weather that shows.
## An emitter's conditions are in its "emitter" metadata.

const Atmosphere := preload("atmosphere.gd")


## The camera looks at [param focus], and [param steepness] is the sine of its pitch.
func update(
	atmosphere: Atmosphere, groups: Dictionary[String, Vector2], focus: Vector3, steepness: float
) -> void:
	var light: Vector3 = atmosphere.values["skylight"] + atmosphere.values["sunlight"]
	light *= atmosphere.number("exposure")
	for child: Node in get_children():
		var emitter := child as GPUParticles3D
		var conditions: Dictionary = child.get_meta(&"emitter", {})
		if not emitter or not conditions:
			continue
		var share: float = _share_of(conditions, atmosphere, groups)
		emitter.visible = share > 0.0
		emitter.emitting = emitter.visible
		if emitter.visible:
			if conditions.has("follows_camera"):
				emitter.position = focus
				# A low camera looks through more of the weather.
				share *= clampf(steepness, 0.25, 1.0)
			var material := emitter.process_material as ShaderMaterial
			material.set_shader_parameter(&"share", share)
			material.set_shader_parameter(&"origin", emitter.position)
			material.set_shader_parameter(&"daylight", light)
			material.set_shader_parameter(&"night", atmosphere.number("night"))
			material.set_shader_parameter(&"wind", atmosphere.number("wind"))


## The share of an emitter's particles that show.
func _share_of(
	conditions: Dictionary, atmosphere: Atmosphere, groups: Dictionary[String, Vector2]
) -> float:
	var share: float = 1.0
	if conditions.has("weather"):
		share = atmosphere.weathers.get(conditions["weather"], 0.0)
	if share > 0.0:
		var schedule: String = conditions.get("schedule", "")
		var switch: Vector2 = groups.get(conditions.get("group", ""), Vector2.ONE)
		share *= atmosphere.level_of(schedule) * switch.y
	return share
