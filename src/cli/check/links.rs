//! Finds links in text that a course platform may have written as HTML.

/// Every link to a run contains this.
const MARK: &str = "algorithm=";

/// A double quote would change where the cells end, so `&quot;` becomes a single quote.
const ENTITIES: [(&str, &str); 9] = [
    ("&amp;", "&"),
    ("&amp;", "&"),
    ("&#38;", "&"),
    ("&nbsp;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "'"),
    ("&#39;", "'"),
    ("&#039;", "'"),
];

/// Decodes HTML entities, whose semicolons would otherwise split cells. Some exports escape `&` twice.
pub fn without_entities(text: &str) -> String {
    ENTITIES.iter().fold(text.into(), |text: String, (entity, meaning)| text.replace(entity, meaning))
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
