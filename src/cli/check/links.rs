//! Finds links in text that a course platform may have written as HTML.

/// Every link to a run contains this.
const MARK: &str = "algorithm=";

const NAMED_ENTITIES: [(&str, char); 6] =
    [("amp", '&'), ("nbsp", ' '), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];

/// The character that an entity stands for, given the text between its `&` and its `;`.
fn character_of(entity: &str) -> Option<char> {
    let Some(number) = entity.strip_prefix('#') else {
        return NAMED_ENTITIES.iter().find(|(name, _)| *name == entity).map(|&(_, character)| character);
    };
    let code = match number.strip_prefix(['x', 'X']) {
        Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16),
        None => number.parse(),
    };
    char::from_u32(code.ok()?)
}

fn decoded(text: &str) -> String {
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_string();
    for part in parts {
        match part.split_once(';').and_then(|(entity, rest)| Some((character_of(entity)?, rest))) {
            // A double quote or a line break would change where the cells end.
            Some(('"', rest)) => plain += &format!("'{rest}"),
            Some((character, rest)) if character.is_whitespace() => plain += &format!(" {rest}"),
            Some((character, rest)) => plain += &format!("{character}{rest}"),
            None => plain += &format!("&{part}"),
        }
    }
    plain
}

/// Decodes HTML entities, whose semicolons would otherwise split cells. Some exports escape `&` twice.
pub fn without_entities(text: &str) -> String {
    decoded(&decoded(text))
}

pub fn has_link(text: &str) -> bool {
    text.contains(MARK)
}

pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || "\";".contains(c)
}

/// Splits a text where its first link begins.
pub fn split_at_link(text: &str) -> (&str, &str) {
    let Some(mark) = text.find(MARK) else { return (text, "") };
    text.split_at(text[..mark].trim_end_matches(|c| !is_gap(c) && !",|".contains(c)).len())
}

/// Returns the words that contain [`MARK`].
pub fn links_in(text: &str) -> Vec<String> {
    let spaced = text.replace(",http", " http").replace("|http", " http");
    let links = spaced.split(is_gap).filter(|word| has_link(word)).map(|word| split_at_link(word).1);
    links.map(|link| link.trim_end_matches([',', '|']).into()).collect()
}

/// Removes HTML tags. An anchor gives its address instead of its words, which may be a shortened link.
pub fn without_tags(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, tag, after)) = next_tag(text) {
        plain += before;
        plain.push(' ');
        text = after;
        if let Some(link) = links_in(&tag.replace("='", " ").replace("' ", " ")).first() {
            plain += link.trim_end_matches('\'');
            plain.push(' ');
            text = after.split_once("</a>").map_or(after, |(_, rest)| rest);
        }
    }
    plain + text
}

/// The `<` of a goal such as `folded_share<0.1` opens no tag, because no letter follows it.
fn next_tag(text: &str) -> Option<(&str, &str, &str)> {
    let opens_tag = |&at: &usize| text[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
    let start = text.match_indices('<').map(|(at, _)| at).find(opens_tag)?;
    let (tag, after) = text[start + 1..].split_once('>')?;
    Some((&text[..start], tag, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entity_is_decoded_in_any_spelling() {
        let text = "a=1&#x26;b=2&#38;c=3&amp;amp;d=4&e=5;it&#x27;s&nbsp;&quot;Zo&#235;&quot;";
        assert_eq!(without_entities(text), "a=1&b=2&c=3&d=4&e=5;it's 'Zoë'");
    }
}
