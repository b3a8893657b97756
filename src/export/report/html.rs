//! The pieces of HTML that several sections of the report use.

use maud::{Markup, Render, html};

pub fn section(title: &str, content: Markup) -> Markup {
    html! { section { h2 { (title) } (content) } }
}

/// A table that can scroll sideways. The first cell of each row is that row's heading.
pub fn table(head: &[impl Render], rows: &[Vec<Markup>]) -> Markup {
    html! {
        div.scroller tabindex="0" {
            table {
                thead { tr { @for cell in head { th scope="col" { (cell) } } } }
                tbody {
                    @for row in rows {
                        tr {
                            th scope="row" { (row[0]) }
                            @for cell in &row[1..] { td { (cell) } }
                        }
                    }
                }
            }
        }
    }
}

/// The CSS class that gives a group its color.
pub fn color_class(group: usize) -> String {
    format!("g{}", group % 10)
}

pub fn group_name(group: usize) -> Markup {
    html! { span.group.(color_class(group)) { "Group " (group + 1) } }
}

/// Formats `value` with enough decimals to show two significant digits of `deviation`. Values with a large
/// offset, such as years and wavelengths, then still look different from each other.
pub fn number(value: f64, deviation: f64) -> String {
    if !(1e-8..1e12).contains(&deviation) {
        return format!("{value:.3e}");
    }
    let decimals = (1.0 - libm::log10(deviation).floor()).max(0.0) as usize;
    let text = format!("{value:.decimals$}");
    let is_zero = text.chars().all(|c| "-0.".contains(c));
    text.replace('-', if is_zero { "" } else { "−" })
}
