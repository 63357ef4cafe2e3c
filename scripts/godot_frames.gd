extends SceneTree
## Times the frames of an exported scene, as `lamplight bench` times its own: the camera sways by
## half a tile, and an hour passes in a minute. The arguments are the scene, its camera, and a
## file for the last picture. It prints one line of JSON.

const SETTLING_FRAMES: int = 8
const SECONDS: float = 5.0
const FRAME_SECONDS: float = 1.0 / 60.0
const SWAY: float = 0.5


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	if change_scene_to_file(arguments[0]) != OK:
		quit(1)
		return
	await scene_changed
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	var level: Node = current_scene.get_node("Level")
	var camera: Camera3D = level.get_node("Cameras").get_node(arguments[1])
	camera.make_current()
	var view: RID = root.get_viewport_rid()
	RenderingServer.viewport_set_measure_render_time(view, true)
	var home: Vector3 = camera.position
	var hour: float = level.get(&"hour")
	var frames: int = -SETTLING_FRAMES
	var start: int = 0
	while frames < 2 or Time.get_ticks_usec() - start < SECONDS * 1e6:
		if frames == 0:
			start = Time.get_ticks_usec()
		frames += 1
		camera.position = home + Vector3.RIGHT * SWAY * sin(TAU * frames * FRAME_SECONDS)
		level.set(&"hour", hour + frames * FRAME_SECONDS / 60.0)
		await RenderingServer.frame_post_draw
	var report: Dictionary = {
		"device": RenderingServer.get_video_adapter_name(),
		"version": Engine.get_version_info()["string"],
		"milliseconds": (Time.get_ticks_usec() - start) / 1e3 / frames,
		"gpu": RenderingServer.viewport_get_measured_render_time_gpu(view),
		"drawCalls": Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME),
	}
	root.get_texture().get_image().save_png(arguments[2])
	print(JSON.stringify(report))
	quit()
