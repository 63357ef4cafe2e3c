extends SceneTree
## Prints a scene's nodes as JSON, by their paths: the class, the groups and the metadata of each.


func _initialize() -> void:
	change_scene_to_file(OS.get_cmdline_user_args()[0])
	await scene_changed
	await process_frame
	var nodes: Dictionary[String, Dictionary] = {}
	for node: Node in current_scene.find_children("*", "", true, false):
		var metadata: Dictionary[String, Variant] = {}
		for key: StringName in node.get_meta_list():
			metadata[key] = node.get_meta(key)
		nodes[str(current_scene.get_path_to(node))] = {
			"class": node.get_class(), "groups": node.get_groups(), "metadata": metadata
		}
	print(JSON.stringify(nodes))
	quit()
