//! `topodrape check`.

mod class;
mod judge;
mod links;
#[cfg(test)]
mod tests;

use super::console::{json, print, print_remarks, progress_bar};
use super::input::{read_table, read_text};
use super::output::{check_outputs, write};
use crate::error::{Error, Result};
use crate::export::csv::{Csv, Dialect};
use crate::table::{TableFile, USUAL_ENCODING};
use class::{Class, Student};
use judge::{Verdict, open_tasks, verdicts_of};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Your own link to the exercise. The goal is taken from this link alone
    task: String,
    /// A student's link. With --class, your own links to further exercises
    #[arg(value_name = "LINK", required_unless_present = "class")]
    links: Vec<String>,
    /// The export of a gradebook or form, or a text file with a name and a link on each line (- for standard input)
    #[arg(long, value_name = "FILE")]
    class: Option<PathBuf>,
    /// The text encoding of the class file
    #[arg(long, value_name = "NAME", default_value = USUAL_ENCODING)]
    encoding: String,
    /// The table that the exercise uses, if the link does not hold the table
    #[arg(long, value_name = "TABLE")]
    file: Option<PathBuf>,
    /// Write the marks for a gradebook, with a row for each student
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print each seed's result too, as JSON
    #[arg(long)]
    json: bool,
}

pub fn check(arguments: &Arguments) -> Result<()> {
    let inputs: Vec<&Path> = arguments.class.iter().chain(&arguments.file).map(PathBuf::as_path).collect();
    check_outputs(&inputs, arguments.csv.as_slice())?;
    let data = arguments.file.as_deref().map(|path| read_table(path, USUAL_ENCODING, None)).transpose()?;
    let table = data.and_then(|data| data.0.file.clone());
    let mut tasks = vec![arguments.task.as_str()];
    let class = match (&arguments.class, arguments.links.as_slice()) {
        (Some(path), further_tasks) => {
            tasks.extend(further_tasks.iter().map(String::as_str));
            Class::read(&read_text(path, &arguments.encoding)?)?
        }
        (None, [link]) => Class::of_one_link(link),
        (None, _) => {
            return Err(Error::new("Give one task and one link, or several tasks and --class FILE."));
        }
    };
    open_tasks(&tasks, table.as_ref())?;
    if class.students.iter().flat_map(|it| &it.links).all(String::is_empty) {
        return Err(Error::new("There is no link to check."));
    }
    print_remarks(&class.notes);
    let by_student = judge_on_all_cores(&tasks, table.as_ref(), &class.students)?;
    if let Some(path) = &arguments.csv {
        write(path, &gradebook(&class, &by_student))?;
    }
    let verdicts: Vec<&Verdict> = by_student.iter().flatten().collect();
    if arguments.json {
        return print(&json(&verdicts)?);
    }
    verdicts.iter().try_for_each(|it| print(&format!("{}\t{}\t{}", it.word(), it.name, it.full_remark())))
}

/// A run cannot move between threads, so each thread opens the tasks for itself.
fn judge_on_all_cores(
    tasks: &[&str],
    table: Option<&TableFile>,
    students: &[Student],
) -> Result<Vec<Vec<Verdict>>> {
    let bar = progress_bar(students.len() as u64);
    let judged = students.par_iter().map_init(
        || open_tasks(tasks, table),
        |opened, student| {
            let verdicts = verdicts_of(opened.as_ref().map_err(Error::clone)?, student);
            bar.inc(1);
            Ok(verdicts)
        },
    );
    let by_student = judged.collect();
    bar.finish_and_clear();
    by_student
}

/// Each task that a student passes earns one point.
fn gradebook(class: &Class, by_student: &[Vec<Verdict>]) -> String {
    let mut csv = Csv::new(None, Dialect::Own);
    let task_count = by_student.first().map_or(0, Vec::len);
    let mut headings = vec!["Name".to_string()];
    headings.extend(class.id_headings.iter().cloned());
    headings.extend((1..=task_count).map(|number| format!("Task {number}")));
    headings.extend(["Points", "Remarks"].map(String::from));
    csv.push_line(headings);
    for (student, verdicts) in class.students.iter().zip(by_student) {
        let remarks: Vec<_> = verdicts.iter().filter(|it| !it.passed).map(Verdict::full_remark).collect();
        let mut cells = vec![student.name.clone()];
        cells.extend(student.ids.iter().cloned());
        cells.extend(verdicts.iter().map(|it| u8::from(it.passed).to_string()));
        cells.push((task_count - remarks.len()).to_string());
        cells.push(remarks.join(" "));
        csv.push_line(cells);
    }
    csv.finish()
}
