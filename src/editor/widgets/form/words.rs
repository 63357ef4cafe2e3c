//! Turns a parameter's key into a label.

/// Converts a key such as `roofRows` to a label such as "Roof rows".
pub fn words(key: &str) -> String {
    let spaced = key.chars().enumerate().map(|(index, letter)| match letter {
        _ if index == 0 => letter.to_uppercase().to_string(),
        '-' => " ".into(),
        _ if letter.is_uppercase() => format!(" {}", letter.to_lowercase()),
        _ => letter.to_string(),
    });
    spaced.collect::<String>().replace("olor", "olour")
}
