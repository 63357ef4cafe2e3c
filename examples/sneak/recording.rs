//! Input as text. Each line has a number of steps, the direction, and the buttons that are held.

use lamplight::Input;

const BUTTONS: [&str; 4] = ["run", "use", "cut", "lantern"];

pub fn write(inputs: &[Input]) -> String {
    let line = |run: &[Input]| {
        let Input { direction: [right, down], running, using, primary, secondary, .. } = run[0];
        let held = BUTTONS.iter().zip([running, using, primary, secondary]).filter(|(_, is_held)| *is_held);
        format!(
            "{} {right} {down}{}\n",
            run.len(),
            String::from_iter(held.map(|(name, _)| format!(" {name}")))
        )
    };
    inputs.chunk_by(PartialEq::eq).map(line).collect()
}

pub fn parse(text: &str) -> Vec<Input> {
    let steps = |line: &str| {
        let words = Vec::from_iter(line.split_whitespace());
        let mut input = Input::new([words.get(1)?.parse().ok()?, words.get(2)?.parse().ok()?], false);
        [input.running, input.using, input.primary, input.secondary] =
            BUTTONS.map(|name| words.contains(&name));
        Some(vec![input; words[0].parse::<u16>().ok()?.into()])
    };
    text.lines().filter_map(steps).flatten().collect()
}
