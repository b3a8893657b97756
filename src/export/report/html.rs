//! Text and numbers as HTML.

pub fn escaped(text: &str) -> String {
    let spaced = text.replace(char::is_control, " ");
    spaced.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn section(title: &str, content: &str) -> String {
    format!("<section><h2>{title}</h2>{content}</section>")
}

/// The cells are HTML. The first of each row names it.
pub fn table(head: &[String], rows: &[Vec<String>]) -> String {
    let mut html = "<div class=\"scroller\" tabindex=\"0\"><table><thead><tr>".to_string();
    for cell in head {
        html += &format!("<th scope=\"col\">{cell}</th>");
    }
    html += "</tr></thead><tbody>";
    for row in rows {
        html += &format!("<tr><th scope=\"row\">{}</th>", row[0]);
        for cell in &row[1..] {
            html += &format!("<td>{cell}</td>");
        }
        html += "</tr>";
    }
    html + "</tbody></table></div>"
}

/// The class that gives a group its color.
pub fn color_class(group: usize) -> String {
    format!("g{}", group % 10)
}

pub fn group_name(group: usize) -> String {
    format!("<span class=\"group {}\">Group {}</span>", color_class(group), group + 1)
}

/// With two digits of `deviation`, so that years and wavelengths differ where they should.
pub fn number(value: f64, deviation: f64) -> String {
    if !(1e-8..1e12).contains(&deviation) {
        return format!("{value:.3e}");
    }
    let decimals = (1.0 - libm::log10(deviation).floor()).max(0.0) as usize;
    let text = format!("{value:.decimals$}");
    let is_zero = text.chars().all(|c| "-0.".contains(c));
    text.replace('-', if is_zero { "" } else { "−" })
}
