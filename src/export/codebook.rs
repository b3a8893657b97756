//! A map's units, in the data's own units.

use super::csv::push_line;
use crate::error::{Error, Result};
use crate::map::TrainedMap;
use crate::parts::lattice::Shape;

pub const NO_UNITS: &str = "This run has no codebook: it has no units.";
pub const NO_LATTICE: &str =
    "A .cod file holds a lattice, and this run has none. Export the codebook as CSV.";

/// One line per unit.
pub fn codebook_csv(TrainedMap { data, model, .. }: &TrainedMap) -> Result<String> {
    let centers = model.centers.as_ref().ok_or_else(|| Error::new(NO_UNITS))?;
    let mut head = vec!["unit"];
    if model.lattice.is_some() {
        head.extend(["unit_row", "unit_col"]);
    }
    head.extend(data.names.iter().map(String::as_str));
    if model.radii.is_some() {
        head.push("radius");
    }
    let mut csv = String::new();
    push_line(&mut csv, head);
    for (unit, center) in centers.iter().enumerate() {
        let mut numbers = vec![unit as f64];
        if let Some(lattice) = model.lattice {
            numbers.extend([(unit / lattice.cols) as f64, (unit % lattice.cols) as f64]);
        }
        numbers.extend(data.scaling.to_own(center));
        if let Some(radii) = &model.radii {
            numbers.push(radii[unit] * data.scaling.zoom);
        }
        push_line(&mut csv, numbers.iter().map(f64::to_string));
    }
    Ok(csv)
}

/// SOM_PAK's `.cod`. It has no way to say that a lattice wraps around.
pub fn codebook_cod(TrainedMap { data, model, .. }: &TrainedMap) -> Result<String> {
    let (Some(lattice), Some(centers)) = (model.lattice, &model.centers) else {
        return Err(Error::new(NO_LATTICE));
    };
    let topology = if lattice.shape == Shape::Hexagonal { "hexa" } else { "rect" };
    let names: Vec<_> = data.names.iter().map(|name| name.replace(char::is_whitespace, "_")).collect();
    let mut text = format!("{} {topology} {} {} gaussian\n", data.dims(), lattice.cols, lattice.rows);
    text += &format!("#n {}\n", names.join(" "));
    for center in centers.iter() {
        text += &data.scaling.to_own(center).iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
        text.push('\n');
    }
    Ok(text)
}
