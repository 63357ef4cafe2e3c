@tool
extends Node3D
## Plays a model's clip, and lights the model as the rest of the level is lit.

## The materials that have been made from each imported one.
static var _converted: Dictionary[Array, ShaderMaterial] = {}

@export var clip: String = ""
@export var speed: float = 1.0
@export var head_start: float = 0.0
@export var casts_shadow: bool = true
## The material that each of the model's own is copied into.
@export var template: ShaderMaterial


func _ready() -> void:
	var level_materials: Array[ShaderMaterial] = owner.get(&"materials")
	for node: Node in find_children("*", "MeshInstance3D", true, false):
		var instance := node as MeshInstance3D
		if not casts_shadow:
			instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		for surface: int in instance.mesh.get_surface_count():
			var imported := instance.mesh.surface_get_material(surface) as StandardMaterial3D
			if (
				imported
				and imported.transparency != BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS
			):
				var material: ShaderMaterial = _convert(imported)
				instance.set_surface_override_material(surface, material)
				if not level_materials.has(material):
					level_materials.append(material)
	var player := find_child("AnimationPlayer", true, false) as AnimationPlayer
	if player and player.has_animation(clip):
		player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
		player.play(clip, -1.0, speed)
		player.seek(fposmod(head_start, maxf(player.current_animation_length, 1e-3)), true)


func _convert(imported: StandardMaterial3D) -> ShaderMaterial:
	var key: Array = [imported.get_instance_id(), template.get_instance_id()]
	if not _converted.has(key):
		var material := template.duplicate() as ShaderMaterial
		material.set_shader_parameter(&"colors", imported.albedo_texture)
		material.set_shader_parameter(&"glows", imported.emission_texture)
		material.set_shader_parameter(
			&"glow", imported.emission if imported.emission_enabled else Color.BLACK
		)
		material.set_shader_parameter(&"is_sharp", imported.texture_filter % 2 == 0)
		material.set_shader_parameter(&"has_holes", imported.transparency != 0)
		_converted[key] = material
	return _converted[key]
