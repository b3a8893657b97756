use crate::testing::{open, trained};

fn trust(preset: &str) -> f64 {
    trained(preset).measures["trustworthiness"]
}

#[test]
fn cca_opens_a_sphere_that_pca_flattens() {
    for seed in 1..4 {
        let sphere = format!("data=sphere&samples=800&seed={seed}");
        assert!(trust(&format!("algorithm=cca&{sphere}")) > 0.99);
        assert!(trust(&format!("algorithm=pca&{sphere}")) < 0.9);
    }
}

#[test]
fn cda_unrolls_a_swiss_roll_without_tearing_it() {
    for seed in 1..4 {
        let preset =
            format!("algorithm=cca&distances=graph&neighbors=7&data=swiss-roll&samples=1200&seed={seed}");
        let measures = trained(&preset).measures;
        assert!(measures["trustworthiness"] > 0.995 && measures["continuity"] > 0.995, "{measures:?}");
    }
}

#[test]
fn cda_joins_a_graph_that_is_in_pieces() {
    assert!(open("algorithm=cca&distances=graph&data=blobs").complete().told().contains("2 pieces"));
}
