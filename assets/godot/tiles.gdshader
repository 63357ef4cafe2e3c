// Tiles, bodies and sprites whose texels are either solid or clear.
shader_type spatial;
render_mode cull_disabled, specular_disabled;

#include "tiles.gdshaderinc"
