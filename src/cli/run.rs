//! `topodrape run`.

use super::ending::Ending;
use super::output::check_outputs;
use super::table_arguments::TableArguments;
use crate::api::Run;
use crate::error::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// Keys and values such as 'algorithm=som&data=iris', or a link from the page
    preset: String,
    #[command(flatten)]
    table: TableArguments,
    #[command(flatten)]
    ending: Ending,
}

pub fn run(Arguments { preset, table, ending }: &Arguments) -> Result<()> {
    let file = table.file.as_deref();
    check_outputs(file.as_slice(), &ending.outputs())?;
    let data = table.read(preset)?;
    let mut run = Run::open(preset, data.as_ref()).wait()?;
    ending.reach(&mut run, file)
}
