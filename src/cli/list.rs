//! `topodrape list`, and the test that writes docs/parameters.md from the same catalog.

use super::console::json;
use crate::error::{Error, Result, quoted};
use crate::preset::catalog::{Entry, Parameter, catalog};

#[derive(clap::Args)]
pub struct Arguments {
    /// Show the parameters of this method or data set
    #[arg(conflicts_with = "json")]
    id: Option<String>,
    /// Print the whole catalog as JSON
    #[arg(long)]
    json: bool,
}

pub fn list(arguments: &Arguments) -> Result<String> {
    let catalog = catalog();
    if arguments.json {
        return json(&catalog);
    }
    let Some(id) = &arguments.id else {
        let lines = |entries: &[Entry]| {
            entries.iter().map(|it| format!("  {:16} {}\n", it.id, it.name)).collect::<String>()
        };
        let methods = lines(&catalog.algorithms);
        let data = lines(&catalog.data);
        return Ok(format!(
            "Methods (algorithm=)\n{methods}\nData (data=)\n{data}\nFor parameters: topodrape list ID"
        ));
    };
    let entry = catalog.algorithms.iter().chain(&catalog.data).find(|entry| entry.id == id);
    let entry = entry
        .ok_or_else(|| Error::new(format!("{} is no method or data set. See: topodrape list", quoted(id))))?;
    let describe = |it: &Parameter| {
        format!("  {}: {}\n      Default: {}. Use {}.\n", it.key, it.help, default(it), it.allowed)
    };
    Ok(format!(
        "{}\n{}\n\n{}",
        entry.name,
        entry.summary,
        entry.parameters.iter().map(describe).collect::<String>()
    ))
}

fn default(parameter: &Parameter) -> String {
    match parameter.auto_rule.map_or_else(|| parameter.default.to_string(), Into::into) {
        long if long.len() > 100 => "an example".into(),
        empty if empty.is_empty() => "none".into(),
        text => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(parameters: &[Parameter]) -> String {
        let mut table = String::new();
        if !parameters.is_empty() {
            table += "\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n";
        }
        for it in parameters {
            let help = it.help.replace('|', "\\|");
            let live = if it.live { " Live." } else { "" };
            table += &format!("| `{}` | {} | {} | {help}{live} |\n", it.key, default(it), it.allowed);
        }
        table
    }

    #[test]
    fn the_reference_page_is_current() {
        let catalog = catalog();
        let mut page = "# Parameters\n\nWritten from the declarations by `UPDATE=1 cargo test`. A live parameter can change in the middle of a run.\n".to_string();
        page += &format!("\n## Seed, analysis and display\n{}", table(&catalog.general));
        for (title, entries) in [("Methods", &catalog.algorithms), ("Data", &catalog.data)] {
            page += &format!("\n## {title}\n");
            for it in entries {
                page +=
                    &format!("\n### `{}`: {}\n\n{}\n{}", it.id, it.name, it.summary, table(&it.parameters));
            }
        }
        crate::testing::assert_file("docs/parameters.md", &page);
    }
}
