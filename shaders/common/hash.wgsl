// A hash for the keys of caches.

fn hash_words(words: vec4u) -> u32 {
    let spread = (words ^ (words >> vec4u(16u))) * vec4u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu);
    let sum = dot(spread ^ (spread >> vec4u(15u)), vec4u(0x165667b1u, 0x7feb352du, 0x846ca68bu, 0x2c1b3c6du));
    return sum ^ (sum >> 16u);
}
