extends SceneTree
## Takes pictures of an exported scene, and prints the draw calls of each.
## The arguments are the scene, and then for each picture "FILE,CAMERA,HOUR,WEATHER".
## Without a camera's name, the picture is the player's view.

const SETTLING_FRAMES: int = 4


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	change_scene_to_file(arguments[0])
	await scene_changed
	var level: Node = current_scene.get_node("Level")
	for picture: String in arguments.slice(1):
		var parts: PackedStringArray = picture.split(",")
		if parts[1]:
			(level.get_node("Cameras").get_node(parts[1]) as Camera3D).make_current()
		level.set(&"hour", parts[2].to_float())
		if parts[3]:
			level.set(&"weather", parts[3])
			level.call(&"_process", 60.0)
		for frame: int in SETTLING_FRAMES:
			await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(parts[0])
		print("draw calls: ", Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME))
	quit()
