//! Routes with parameters: `:name` stands for one segment, and a last `*` for all that is left.

use crate::map::limits;

fn is_parameter(segment: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
    };
    segment == "*" || segment.strip_prefix(':').is_some_and(is_name)
}

/// `target` cut into its path, and its query and section, which hold no parameters.
pub fn split(target: &str) -> (&str, &str) {
    target.split_at(memchr::memchr2(b'?', b'#', target.as_bytes()).unwrap_or(target.len()))
}

pub fn parameters(target: &str) -> impl Iterator<Item = &str> {
    let path = memchr::memchr2(b':', b'*', target.as_bytes()).map(|_| split(target).0);
    path.into_iter().flat_map(|path| path.split('/')).filter(|segment| is_parameter(segment))
}

/// Why `route` cannot be mapped to `path`.
pub fn fault(route: &str, path: &str) -> Option<&'static str> {
    let names: Vec<_> = parameters(route).collect();
    if names.len() > limits::PARAMETERS {
        Some("The pattern has more parameters than a server can number.")
    } else if route.rsplit('/').skip(1).any(|segment| segment == "*") {
        Some("“*” may only end a pattern.")
    } else if names.iter().enumerate().any(|(index, name)| names[..index].contains(name)) {
        Some("Two parameters of the pattern have one name.")
    } else if parameters(path).any(|name| !names.contains(&name)) {
        Some("The real path has a parameter that the old address lacks.")
    } else {
        None
    }
}

/// The value of each parameter, if `route` fits `pattern`.
pub fn values<'a>(pattern: &str, route: &'a str) -> Option<Vec<&'a str>> {
    let (mut values, mut rest) = (Vec::new(), Some(route));
    for wanted in pattern.split('/') {
        let text = rest?;
        let segment;
        (segment, rest) = match text.split_once('/') {
            Some((segment, after)) if wanted != "*" => (segment, Some(after)),
            _ => (text, None),
        };
        if is_parameter(wanted) && !segment.is_empty() {
            values.push(segment);
        } else if wanted != segment {
            return None;
        }
    }
    rest.is_none().then_some(values)
}

/// `target` with its plain text passed through `text`, and each parameter replaced by what
/// `parameter` gives for that parameter's position in `pattern`.
pub fn fill(
    pattern: &str,
    target: &str,
    text: &dyn Fn(&str) -> String,
    parameter: &dyn Fn(usize) -> String,
) -> String {
    let (path, rest) = split(target);
    let segment = |segment| match parameters(pattern).position(|name| name == segment) {
        Some(position) => parameter(position),
        None => text(segment),
    };
    path.split('/').map(segment).collect::<Vec<_>>().join("/") + &text(rest)
}

/// Where `route` leads by the row from `pattern` to `target`.
pub fn follow(pattern: &str, target: &str, route: &str) -> Option<String> {
    let values = values(pattern, route)?;
    Some(fill(pattern, target, &str::to_owned, &|position| values[position].into()))
}

/// Sorts patterns that are more particular first, and is equal for two that differ only in names.
pub fn shape(target: &str) -> String {
    let (path, rest) = split(target);
    let segment = |segment| match segment {
        "*" => "\u{81}",
        _ if is_parameter(segment) => "\u{80}",
        _ => segment,
    };
    path.split('/').map(segment).collect::<Vec<_>>().join("/") + rest
}

/// A regular expression that JavaScript, PCRE and Go read alike, and that holds no quote, space or brace.
pub fn regex(pattern: &str) -> String {
    let is_rest = |position| parameters(pattern).nth(position) == Some("*");
    let capture = |position| if is_rest(position) { "(.+)" } else { "([^/]+)" }.into();
    format!("^{}$", fill(pattern, pattern, &literal, &capture))
}

/// Matches the bytes of `text`, and nothing else.
pub fn literal(text: &str) -> String {
    let mut regex = String::new();
    for byte in text.bytes() {
        match byte {
            b'.' => regex += "[.]",
            _ if byte.is_ascii_alphanumeric() || b"/-_~%=:,@".contains(&byte) => regex.push(byte.into()),
            _ => regex += &format!("\\x{byte:02X}"),
        }
    }
    regex
}
