//! Generates the page's TypeScript types and constants from the Rust source, so that no fact has to be
//! written in both languages.

use super::description::{Description, EditMark, Exercise, ListedRun, RunCapabilities, SweptKey};
use super::floats::Floats;
use super::frame::{Curve, Frame, Move};
use super::question::{Answer, MOST_PLANES, Plane, Question};
use super::scene::{Axis, Scene};
use crate::data::catalog::OWN_TABLE;
use crate::lattice::{HEXAGONAL_PITCH, Lattice, Shape};
use crate::params::{self, Choice};
use crate::preset::display::{CELLS, COLORS, CONTROLS, LAYERS, VIEWS};
use crate::preset::{catalog, declared, goal, story};
use crate::run::table1;
use crate::table::{self, USUAL_ENCODING};
use crate::testing::assert_file;
use crate::{error, export, model, numeric};
use ts_rs::TS;

const HEAD: &str = "// Written from the Rust source by `UPDATE=1 cargo test`.\n\n";

#[test]
fn the_page_has_the_current_types() {
    macro_rules! declare {
        ($($type:ty),* $(,)?) => { [$(format!("export {}\n", <$type>::decl())),*].concat() };
    }
    let types = declare!(
        Floats,
        error::Error,
        error::Fix,
        crate::note::Note,
        crate::map::merge_tree::Branch,
        crate::run::agreement::Agreement,
        crate::run::summary::Offer,
        crate::run::summary::Summary,
        numeric::task::Busy,
        params::Value,
        params::Choice,
        params::Kind,
        params::Zero,
        Shape,
        Lattice,
        declared::Section,
        catalog::Parameter,
        catalog::Entry,
        catalog::Catalog,
        export::outcome::Outcome,
        table1::Row,
        table1::Score,
        table::Format,
        table::Preview,
        table::ColumnPreview,
        table::LinePreview,
        table::Content,
        table::Role,
        crate::data::entry::Look,
        crate::algorithms::Law,
        Axis,
        Scene,
        Description,
        crate::preset::sender_file::SenderFile,
        RunCapabilities,
        EditMark,
        story::Stop,
        story::StopKey,
        story::StopZoom,
        story::StopSetting,
        crate::by_hand::situation::Ask,
        crate::by_hand::question::Instance,
        crate::by_hand::question::Mark,
        super::failure::Failure,
        super::failure::FailureFix,
        Exercise,
        goal::Condition,
        crate::run::exercise::Attempt,
        super::diagram::PhaseDiagram,
        crate::preset::phase::diagram::DiagramAxis,
        crate::preset::phase::diagram::Trial,
        crate::preset::phase::suggestion::DiagramOffer,
        ListedRun,
        SweptKey,
        Frame,
        Curve,
        Move,
        Question,
        Answer,
        model::Measure,
        Plane,
        super::question::Column,
        crate::analysis::rows::contrast::Difference,
    );
    assert_file("www/engine/types.ts", &format!("{HEAD}{}", types.replace("bigint", "number")));
}

fn labels(name: &str, choices: &[Choice]) -> String {
    let named = choices.iter().filter(|choice| !["auto", "none"].contains(&choice.id));
    let fields: String = named.map(|Choice { id, label }| format!("  {id:?}: {label:?},\n")).collect();
    format!("export const {name} = {{\n{fields}}};\n")
}

#[test]
fn the_page_has_the_current_constants() {
    let lines = [
        HEAD.into(),
        format!("export const OWN_TABLE = {OWN_TABLE:?};\n"),
        format!("export const USUAL_ENCODING = {USUAL_ENCODING:?};\n"),
        format!("export const PICTURE_ROLES = {:?};\n", crate::data::picture::ROLES),
        format!("export const PATCH_SIDE = {};\n", crate::data::picture::PATCH_SIDE),
        format!("export const REVEALS_ROWS = {:?};\n", crate::saved::REVEALS_ROWS),
        format!("export const MOST_PLANES = {MOST_PLANES};\n"),
        format!("export const HEXAGONAL_PITCH = {HEXAGONAL_PITCH};\n"),
        format!("export const STOP_KEYS = {:?};\n", story::STOP_KEYS),
        format!("export const END_STEP = {};\n", story::END),
        labels("VIEW_LABELS", VIEWS),
        labels("LAYER_LABELS", LAYERS),
        labels("CELL_LABELS", CELLS),
        labels("COLOR_LABELS", COLORS),
        labels("CONTROL_LABELS", CONTROLS),
    ];
    assert_file("www/engine/constants.ts", &lines.concat());
}
