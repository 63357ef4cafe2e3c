@tool
extends WorldEnvironment
## Sets the sun or the moon, the sky, the fog and the grade.

const Atmosphere := preload("atmosphere.gd")

## The picture is exposed this many times darker and the grade's curve undoes that, so that the
## curve can reach light that is brighter than white.
const HEADROOM: float = 4.0
const CURVE_STEPS: int = 256
## However close the camera is, the horizon is at least this many metres behind what it looks at.
const NEAREST_HORIZON: float = 17.5

var _curve := ImageTexture.create_from_image(
	Image.create_empty(CURVE_STEPS, 1, false, Image.FORMAT_RGBAH)
)
var _last_grade := Basis.from_scale(Vector3.ZERO)

@onready var _sun: DirectionalLight3D = $Sun


## [param distance] is how far the camera is from what it looks at.
func update(atmosphere: Atmosphere, distance: float) -> void:
	var values: Dictionary[String, Vector3] = atmosphere.values
	var exposure: float = atmosphere.number("exposure")
	var sunlight: Vector3 = values["sunlight"] * exposure
	_sun.visible = sunlight.length() > 1e-4
	_sun.basis = Basis.looking_at(-values["toward_sun"])
	_sun.light_energy = sunlight.length()
	_sun.light_color = _as_color(sunlight.normalized()).linear_to_srgb()
	_sun.shadow_blur = 0.4 + 30.0 * atmosphere.number("sun_spread")
	_sun.directional_shadow_max_distance = maxf(60.0, 2.2 * distance)

	var skylight: Vector3 = values["skylight"] * exposure
	environment.ambient_light_energy = skylight.length()
	environment.ambient_light_color = _as_color(skylight.normalized()).linear_to_srgb()
	var dome := environment.sky.sky_material as ProceduralSkyMaterial
	var above: Color = _as_color(values["sky_color"])
	var haze: Color = _as_color(skylight + 0.4 * sunlight).linear_to_srgb()
	var horizon: Color = above.lerp(haze, 0.3 * atmosphere.constants["outdoors"])
	if not dome.sky_horizon_color.is_equal_approx(horizon):
		dome.sky_top_color = above
		dome.ground_bottom_color = above
		dome.sky_horizon_color = horizon
		dome.ground_horizon_color = horizon

	# The level's own shaders have their own fog. This one is for everything else.
	environment.fog_enabled = atmosphere.number("fog") > 0.01
	environment.fog_height_density = (
		0.6 * atmosphere.number("fog") / atmosphere.constants["fog_height"]
	)
	environment.fog_light_color = haze

	environment.adjustment_saturation = atmosphere.number("saturation")
	var grade := Basis(values["lift"], values["gamma"], values["gain"])
	if not grade.is_equal_approx(_last_grade):
		_last_grade = grade
		_curve.update(_draw_curve(grade, atmosphere.tones))
		environment.tonemap_exposure = 1.0 / HEADROOM
		environment.adjustment_color_correction = _curve


## A view that is under 35 degrees above the ground gets a near horizon, as it does in Lamplight.
## Returns the way to it over the ground, from what the camera looks at, and how strongly it shows.
static func horizon(eye: Transform3D, camera: Camera3D) -> Vector3:
	var pitch: float = asin(clampf(eye.basis.z.y, -1.0, 1.0))
	var lens: float = tan(deg_to_rad(camera.fov) / 2.0) if camera else 0.0
	var share: float = remap(rad_to_deg(pitch), 35.0, 10.0, 0.0, 0.34)
	var dip: float = pitch - atan((1.0 - 2.0 * share) * lens)
	if share <= 0.0 or dip <= 0.0 or eye.origin.y <= 0.0 or lens == 0.0:
		return Vector3.RIGHT
	var ahead: float = eye.origin.y / tan(pitch)
	var behind: float = maxf(eye.origin.y / tan(dip) - ahead, NEAREST_HORIZON)
	share = 0.5 - 0.5 * tan(pitch - atan2(eye.origin.y, ahead + behind)) / lens
	var way: Vector2 = -Vector2(eye.basis.z.x, eye.basis.z.z).normalized() * behind
	return Vector3(way.x, way.y, clampf(8.0 * share, 0.0, 1.0))


static func _as_color(color: Vector3) -> Color:
	return Color(color.x, color.y, color.z)


## The lift, the gamma and the gain of [param grade], followed by the look's tones.
static func _draw_curve(grade: Basis, tones: PackedVector3Array) -> Image:
	var image := Image.create_empty(CURVE_STEPS, 1, false, Image.FORMAT_RGBAH)
	var last: int = tones.size() - 1
	for step: int in CURVE_STEPS:
		var darkened: Color = (Color.WHITE * (step + 0.5) / CURVE_STEPS).srgb_to_linear()
		var level: float = minf((darkened * HEADROOM).linear_to_srgb().r, 1.0)
		var graded := Color()
		for part: int in 3:
			var lifted: float = maxf(level * grade.z[part] + grade.x[part], 0.0)
			var place: float = minf(lifted ** (1.0 / maxf(grade.y[part], 0.01)), 1.0) * last
			var index: int = mini(floori(place), last - 1)
			graded[part] = lerpf(tones[index][part], tones[index + 1][part], place - index)
		image.set_pixel(step, 0, graded)
	return image
