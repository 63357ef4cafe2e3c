// Types for textures that are read one texel at a time, named by their formats, and a loader for each.
//
// Lavapipe reads storage textures in half the time of sampled ones, because they have no mip levels. A shader binds
// more of them than wgpu's default limits allow, so other drivers get sampled textures.

#if SOFTWARE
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
#else
alias Bytes = texture_2d<f32>;
alias Halves = texture_2d<f32>;
alias Floats = texture_2d<f32>;
alias Shorts = texture_2d<u32>;
alias Records = texture_2d<u32>;
alias Words = texture_2d<u32>;
alias Pages = texture_2d_array<f32>;

fn bytes_in(texture: Bytes, at: vec2i) -> vec4f { return textureLoad(texture, at, 0); }
fn halves_in(texture: Halves, at: vec2i) -> vec4f { return textureLoad(texture, at, 0); }
fn floats_in(texture: Floats, at: vec2i) -> vec4f { return textureLoad(texture, at, 0); }
fn shorts_in(texture: Shorts, at: vec2i) -> vec4u { return textureLoad(texture, at, 0); }
fn words_in(texture: Records, at: vec2i) -> vec4u { return textureLoad(texture, at, 0); }
fn word_in(texture: Words, at: vec2i) -> u32 { return textureLoad(texture, at, 0).x; }
fn art_in(texture: Pages, at: vec2i, page: u32) -> vec4f { return textureLoad(texture, at, page, 0); }
#endif
