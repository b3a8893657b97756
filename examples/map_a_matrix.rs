//! Trains a self-organizing map on a matrix, saves the map, opens it again, and places a new row on it.
//!
//! Run it with `cargo run --release --example map_a_matrix`.

use topodrape::{Data, Matrix, Result, Run, SavedMap};

fn main() -> Result<()> {
    let mut run = Run::open("algorithm=som&rows=6&cols=6&steps=10000", Some(&two_kinds_of_bird()?)).wait()?;
    while !run.is_finished() {
        run.advance(2500)?;
        let measures = run.map().result().wait()?.measures;
        println!("Step {}: the quantization error is {:.3}.", run.step(), measures["quantization_error"]);
    }
    for note in run.map().assessment().wait()? {
        println!("{note}");
    }

    let with_table = true;
    let stored: String = run.map().save(with_table).wait()?.to_json();
    let map = Run::reopen(&SavedMap::from_json(&stored)?, None).wait()?.map();
    let new_bird = Data::from_text("wing,mass\n31.5,905\n");
    let no_options = "";
    print!("{}", map.place(&new_bird, no_options).wait()?.csv().wait()?);
    Ok(())
}

/// Made-up measurements of 200 birds, which form two groups.
fn two_kinds_of_bird() -> Result<Data> {
    let mut matrix = Matrix { columns: 2, names: vec!["wing".into(), "mass".into()], ..Matrix::default() };
    for (kind, wing, mass) in [("tern", 20.0, 120.0), ("gull", 30.0, 880.0)] {
        for bird in 0..100 {
            let longer = f64::from(bird % 10) * 0.3;
            let heavier = f64::from(bird / 10) * 20.0;
            matrix.values.extend([wing + longer, mass + heavier]);
            matrix.labels.push(kind.into());
        }
    }
    Data::from_matrix(matrix)
}
