use crate::analysis::classics::{pinwheels, tour};
use crate::data::picture::{Layout, table_of_pieces};
use crate::lattice::{Lattice, Shape};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::mean;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;
use crate::run::Driver;
use crate::testing::{assert_close, open, open_table, trained};

fn mean_edge(run: &mut Driver) -> f64 {
    let model = run.model();
    let centers = model.centers.as_ref().unwrap();
    let length = |&[a, b]: &[usize; 2]| squared_distance(&centers[a], &centers[b]).sqrt();
    mean(&model.edges().unwrap().iter().map(length).collect::<Vec<_>>())
}

/// Two random points of a unit cube are 0.66 apart on average.
#[test]
fn colors_turn_from_noise_into_smooth_patches() {
    for palette in ["cube", "named"] {
        let mut run = open(&format!("algorithm=som&data=colors&palette={palette}"));
        assert!(mean_edge(&mut run) > 0.5);
        assert!(mean_edge(run.complete()) < 0.12, "{palette}");
    }
}

#[test]
fn birds_hunters_and_grazers_each_form_one_region_and_equal_animals_share_a_unit() {
    for seed in 1..=3 {
        let mut run = open(&format!("algorithm=som&data=animals&seed={seed}"));
        let units = run.complete().outcome().assignments.unwrap();
        assert_eq!((units[4], units[13]), (units[5], units[14]));
        let model = run.model();
        let lattice = model.lattice.unwrap();
        let nearest =
            finish(crate::analysis::winners::units_of(&run.data.points, model.centers.as_ref().unwrap()));
        let kinds: Vec<usize> = nearest.iter().map(|&animal| run.data.classes[animal]).collect();
        let mut regions: Vec<usize> = (0..lattice.units()).collect();
        for _ in 0..lattice.units() {
            for [a, b] in lattice.edges().into_iter().filter(|&[a, b]| kinds[a] == kinds[b]) {
                regions[a] = regions[a].min(regions[b]);
                regions[b] = regions[a];
            }
        }
        assert_eq!(regions.iter().enumerate().filter(|(unit, region)| unit == *region).count(), 3, "{seed}");
    }
}

#[test]
fn two_opt_finds_the_polygon_among_points_on_a_circle() {
    let mut random = Stream::new(1, Purpose::Data);
    let angles = random.permutation(30).into_iter().map(|at| at as f64 * std::f64::consts::TAU / 30.0);
    let cities =
        Matrix::from_rows(&angles.map(|angle| [libm::cos(angle), libm::sin(angle)]).collect::<Vec<_>>());
    let perimeter = 60.0 * libm::sin(std::f64::consts::PI / 30.0);
    assert_close(&[tour::length(&cities, &finish(tour::two_opt(&cities)))], &[perimeter], 1e-9);
}

#[test]
fn a_ring_finds_a_tour_of_the_cities_within_a_tenth_of_a_2_opt_tour() {
    for method in ["som", "som&seed=2", "som&seed=3", "elastic-net"] {
        let end = trained(&format!("data=cities&algorithm={method}")).measures;
        assert_close(&[end["tour_length"] / end["two_opt_length"]], &[1.0], 0.1);
    }
}

#[test]
fn a_field_that_circles_a_point_has_one_pinwheel_of_its_sign() {
    let lattice = Lattice { shape: Shape::Rectangular, rows: 5, cols: 6 };
    let from_middle = |unit: usize| [lattice.position(unit)[0] - 2.4, lattice.position(unit)[1] - 1.7];
    assert_eq!(pinwheels::count(&lattice, from_middle), [1, 0]);
    assert_eq!(pinwheels::count(&lattice, |unit| [from_middle(unit)[0], -from_middle(unit)[1]]), [0, 1]);
}

#[test]
fn a_cortex_grows_pinwheels_of_both_signs_and_eye_stripes_only_if_they_weigh_enough() {
    let strong = trained("algorithm=som&data=cortex&samples=50");
    for sign in ["positive_pinwheels", "negative_pinwheels"] {
        assert!((12.0..40.0).contains(&strong.measures[sign]), "{:?}", strong.measures);
    }
    let eyes =
        |centers: Vec<Vec<f64>>| mean(&centers.iter().map(|center| center[4].abs()).collect::<Vec<_>>());
    assert!(eyes(strong.centers.unwrap()) > 0.5 * 1.6);
    assert!(eyes(trained("algorithm=som&data=cortex&samples=50&dominance=0.2").centers.unwrap()) < 0.2 * 0.2);
}

#[test]
fn units_crowd_on_the_slope_as_theory_says() {
    for algorithm in crate::algorithms::all() {
        let Some(law) = algorithm.capabilities.magnification else { continue };
        let exponent = |seed: u64| {
            trained(&format!("algorithm={}&data=slope&seed={seed}", algorithm.id)).measures["magnification"]
        };
        // The tolerance is a quarter of the distance between neighboring theoretical exponents.
        assert_close(&[mean(&[1, 2].map(exponent))], &[law.exponent], 1.0 / 12.0);
    }
}

#[test]
fn a_picture_comes_back_from_its_pieces() {
    let pixel = |left: usize, top: usize| [left as u8, 10 * top as u8, (left * top) as u8];
    for side in [1, 4] {
        let data = open_table(
            "columns=1i,2i&scale=none",
            &crate::table::TableFile::of_matrix(table_of_pieces([12, 8], side, pixel)).unwrap().to_text(),
        )
        .data;
        let pieces: Vec<_> = data.points.iter().map(|point| data.scaling.to_own(point)).collect();
        let expected: Vec<f64> = (0..96).flat_map(|at| pixel(at % 12, at / 12)).map(f64::from).collect();
        assert_close(&Layout::of(&data).unwrap().assemble(|point| &pieces[point]), &expected, 1e-9);
    }
}

#[test]
fn more_units_cost_more_bits_and_lose_less_of_the_picture() {
    for (pieces, pixels) in [("pixels", 1.0), ("patches", 16.0)] {
        let [few, many] = [4, 32].map(|units| {
            trained(&format!("algorithm=kmeans&data=picture&pieces={pieces}&units={units}")).measures
        });
        let codebook = 32.0 * 24.0 * pixels / (192.0 * 144.0);
        assert_close(&[many["bits_per_pixel"]], &[5.0 / pixels + codebook], 1e-12);
        assert!(many["distortion"] < few["distortion"] / 2.0, "{pieces}");
    }
}
