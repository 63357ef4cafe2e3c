// Tiles that show what is behind them, such as glass and painted shadows.
shader_type spatial;
render_mode cull_disabled, specular_disabled;

#define IS_BLENDED
#include "tiles.gdshaderinc"
