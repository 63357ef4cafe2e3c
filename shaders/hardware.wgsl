// Textures that are read a texel at a time, by their formats. This or software.wgsl is put before every shader.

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
