//! Exports a lattice and its rows in the formats of SOM_PAK, which SOM Toolbox reads too.

use super::rows::check_rows;
use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::lattice::Shape;
use crate::map::TrainedMap;
use crate::numeric::task::work;
use crate::table::NO_LABEL;

pub const NO_LATTICE: &str =
    "A .cod file holds a lattice, and this run has none. Export the codebook as CSV.";
pub const WHY_SCALED: &str = "This map was trained on scaled columns, and a .cod file cannot record the scaling. \
    With unscaled centers and rows, SOM_PAK and SOM Toolbox assign many rows to different units. \
    With the scaled .cod and .dat files, they agree with this map.";

#[derive(Clone, Copy)]
pub enum Units {
    Own,
    /// With the columns scaled as they were for training.
    Scaled,
}

/// Writes a `.cod` file. The format cannot record that a lattice wraps around.
pub fn cod(TrainedMap { data, model, .. }: &TrainedMap, units: Units) -> Result<String> {
    let (Some(lattice), Some(centers)) = (model.lattice, &model.centers) else {
        return Err(Error::new(NO_LATTICE));
    };
    let topology = if lattice.shape == Shape::Hexagonal { "hexa" } else { "rect" };
    let mut text =
        format!("{} {topology} {} {} gaussian\n{}", data.dims(), lattice.cols, lattice.rows, names(data));
    for center in centers.iter() {
        text += &vector(data, center, units);
        text.push('\n');
    }
    Ok(text)
}

/// Writes the `.dat` file that goes with a scaled `.cod` file. It holds the rows that have a unit, in the
/// table's order.
pub async fn scaled_dat(data: &Dataset) -> Result<String> {
    check_rows(data)?;
    let points = data.all_rows();
    let classes = [data.classes.as_slice(), &data.held_out_classes].concat();
    let mut text = format!("{}\n{}", data.dims(), names(data));
    for point in data.by_table_row(0..points.rows()).into_iter().flatten() {
        text += &vector(data, &points[point], Units::Scaled);
        if let Some(label) =
            classes.get(point).map(|&class| &data.class_names[class]).filter(|it| *it != NO_LABEL)
        {
            text += &format!(" {}", one_word(label));
        }
        text.push('\n');
        work(300 * data.dims()).await;
    }
    Ok(text)
}

fn one_word(text: &str) -> String {
    text.replace(char::is_whitespace, "_")
}

fn names(data: &Dataset) -> String {
    format!("#n {}\n", data.names.iter().map(|name| one_word(name)).collect::<Vec<_>>().join(" "))
}

fn vector(data: &Dataset, point: &[f64], units: Units) -> String {
    let values = match units {
        Units::Own => data.scaling.to_own(point),
        Units::Scaled => point.iter().map(|value| value * data.scaling.zoom).collect(),
    };
    let word = |value: &f64| if value.is_nan() { "x".into() } else { value.to_string() };
    values.iter().map(word).collect::<Vec<_>>().join(" ")
}
