//! Numbers in JSON. Whole numbers that other programs have written as floats, such as `16.0`, are accepted, and our
//! own floats stay short.

use serde::Serialize;
use serde_json::Value;

/// Converts to JSON by way of text, which keeps an `f32` such as 0.1 short.
pub fn as_json(target: &impl Serialize) -> Value {
    serde_json::to_string(target).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

/// Rewrites whole floats in JSON as integers, or returns `None` if there are none. Line numbers do not
/// change.
pub fn floats_to_integers(json: &str) -> Option<String> {
    /// Above this size, a float cannot hold every whole number.
    const EXACT: f64 = (1_u64 << 53) as f64;
    let mut out = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(start) =
        rest.find(|letter: char| letter == '"' || letter == '-' || letter.is_ascii_digit())
    {
        let (before, from) = rest.split_at(start);
        let mut is_escaped = true;
        let length = match from.starts_with('"') {
            true => from
                .find(|letter| {
                    let was_escaped = is_escaped;
                    is_escaped = !was_escaped && letter == '\\';
                    !was_escaped && letter == '"'
                })
                .map_or(from.len(), |end| end + 1),
            false => from
                .find(|letter: char| !letter.is_ascii_digit() && !"+-.eE".contains(letter))
                .unwrap_or(from.len()),
        };
        let token;
        (token, rest) = from.split_at(length);
        out.push_str(before);
        match token
            .parse::<f64>()
            .ok()
            .filter(|number| token.contains(['.', 'e', 'E']) && number.fract() == 0.0 && number.abs() < EXACT)
        {
            Some(number) => out.push_str(&format!("{:length$}", number as i64)),
            None => out.push_str(token),
        }
    }
    out.push_str(rest);
    (out != json).then_some(out)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_whole_numbers_outside_text_change() {
        assert_eq!(
            super::floats_to_integers(r#"{"a\"1.0\\":[16.0,1.6e1,-0.0,0.5,7]}"#).unwrap(),
            r#"{"a\"1.0\\":[  16,   16,   0,0.5,7]}"#
        );
    }
}
