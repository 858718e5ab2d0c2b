//! Fills in the text files that are built into the program.

/// Replaces each `__NAME__`, in one pass, so that a value is never taken for a name.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once("__") {
        let named = values
            .iter()
            .find_map(|(name, value)| Some((*value, after.strip_prefix(name)?.strip_prefix("__")?)));
        let value;
        (value, rest) = named.unwrap_or(("__", after));
        filled.extend([before, value]);
    }
    filled + rest
}

/// The text under `<!-- name -->`, up to the next such line.
pub fn section<'a>(file: &'a str, name: &str) -> &'a str {
    let (_, text) = file.split_once(&format!("<!-- {name} -->\n")).expect("a section of that name");
    text.split("\n<!-- ").next().unwrap_or_default().trim()
}
