// What hardware.wgsl has, as storage textures. Lavapipe reads those in half the time, because they have no levels.
// So many are past wgpu's default limits.

alias Bytes = texture_storage_2d<rgba8unorm, read>;
alias Halves = texture_storage_2d<rgba16float, read>;
alias Floats = texture_storage_2d<rgba32float, read>;
alias Shorts = texture_storage_2d<rgba16uint, read>;
alias Records = texture_storage_2d<rgba32uint, read>;
alias Words = texture_storage_2d<r32uint, read>;
alias Pages = texture_storage_2d_array<rgba8unorm, read>;

fn bytes_in(texture: Bytes, at: vec2i) -> vec4f { return textureLoad(texture, at); }
fn halves_in(texture: Halves, at: vec2i) -> vec4f { return textureLoad(texture, at); }
fn floats_in(texture: Floats, at: vec2i) -> vec4f { return textureLoad(texture, at); }
fn shorts_in(texture: Shorts, at: vec2i) -> vec4u { return textureLoad(texture, at); }
fn words_in(texture: Records, at: vec2i) -> vec4u { return textureLoad(texture, at); }
fn word_in(texture: Words, at: vec2i) -> u32 { return textureLoad(texture, at).x; }
fn art_in(texture: Pages, at: vec2i, page: u32) -> vec4f { return textureLoad(texture, at, page); }
