//! Predicates for serde's `skip_serializing_if`, which keep default values out of saved files.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn is_one(number: &f32) -> bool {
    *number == 1.0
}
