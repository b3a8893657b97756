//! The command line, run as a user runs it.

use serde_json::Value;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

const QUICK: &str = "algorithm=som&rows=3&cols=4&steps=400";
const IRIS: &str = include_str!("../data/iris.csv");

/// A folder of its own for each test, holding `iris.csv`.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let folder = Self(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name));
        _ = std::fs::remove_dir_all(&folder.0);
        std::fs::create_dir_all(&folder.0).unwrap();
        folder.write("iris.csv", IRIS);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_topodrape"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Standard output and standard error, or the latter alone if the command fails.
    fn pipe(&self, arguments: &str, input: &str) -> Result<(String, String), String> {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, notes] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() {
            return Ok((out, notes));
        }
        assert_eq!((output.status.code(), out.as_str()), (Some(1), ""), "{notes}");
        Err(notes)
    }

    fn run(&self, arguments: &str) -> String {
        self.pipe(arguments, "").unwrap().0
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(arguments)).unwrap()
    }
}

#[test]
fn the_training_time_is_a_note_and_leaves_the_result_alone() {
    let folder = Folder::new("time");
    let (result, notes) = folder.pipe(&format!("run {QUICK} --time"), "").unwrap();
    assert_eq!(result, folder.run(&format!("run {QUICK}")));
    let seconds = notes.strip_prefix("note: Training took ").and_then(|rest| rest.strip_suffix(" s.\n"));
    assert!(seconds.unwrap().parse::<f64>().is_ok());
}

#[test]
fn a_table_gives_the_same_map_from_csv_xlsx_utf_16_and_a_pipe() {
    let folder = Folder::new("formats");
    folder.write("iris.xlsx", include_bytes!("fixtures/iris.xlsx"));
    folder.write("report.xlsx", include_bytes!("fixtures/iris-report.xlsx"));
    let unicode_text = format!("\u{feff}{}", IRIS.replace(',', "\t").replace('\n', "\r\n"));
    folder.write("iris.txt", unicode_text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let expected = folder.json(&format!("run {QUICK}&data=iris"));
    for file in ["iris.csv", "iris.xlsx", "report.xlsx", "iris.txt", "-"] {
        let (out, notes) =
            folder.pipe(&format!("run {QUICK} --file {file}"), if file == "-" { IRIS } else { "" }).unwrap();
        let result: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(
            (&result["centers"], &result["measures"]),
            (&expected["centers"], &expected["measures"]),
            "{file}"
        );
        assert!(notes.contains("note: Column \"label\" is the label"), "{notes}");
        assert_eq!(notes.contains("Read sheet \"Flowers\""), file == "report.xlsx");
    }
}

#[test]
fn iris_saved_again_in_other_ways_gives_the_same_map() {
    let folder = Folder::new("saved-again");
    let each_line = |change: &dyn Fn(usize, &str) -> String| -> String {
        IRIS.lines().enumerate().map(|(at, line)| change(at, line) + "\r\n").collect()
    };
    let german = |text: &str| text.replace(',', ";").replace('.', ",");
    let index = |at: usize| if at == 0 { String::new() } else { at.to_string() };
    let expected = folder.json(&format!("run {QUICK}&data=iris"));
    for text in [
        format!("\u{feff}sep=;\r\n{}", german(IRIS)),
        each_line(&|at, line| format!("\"{}\";{}", index(at), german(line))),
        each_line(&|at, line| format!("{} {}", index(at), line.replace(',', "  "))),
        each_line(&|_, line| format!("\"{}\",,", line.replace(',', "\",\""))),
        each_line(&|_, line| format!("\"{line}\"")),
        IRIS.split_once('\n').unwrap().1.replace('\n', "\r"),
        format!("Iris, measured in 1935\n\n{}", IRIS.replacen('\n', "\ncm,cm,cm,cm,\n", 1)),
        format!("{IRIS},,,,\n876.5,458.6,563.7,179.9,\n"),
    ] {
        folder.write("again.csv", &text);
        let result = folder.json(&format!("run {QUICK} --file again.csv"));
        for part in ["centers", "measures", "assignments"] {
            assert_eq!(result[part], expected[part], "{}", &text[..200]);
        }
    }
}

#[test]
fn accents_are_intact_once_the_encoding_is_named() {
    let folder = Folder::new("encoding");
    folder.write("marks.csv", b"name,puntuaci\xf3n\nJo\xe3o,\"87,5\"\nZo\xeb,\"99,0\"\n");
    let command = format!("run {QUICK} --file marks.csv --rows rows.csv");
    assert!(folder.pipe(&command, "").unwrap().1.contains("Choose the file's encoding"));
    folder.run(&format!("{command} --encoding latin1"));
    assert!(
        folder.read("rows.csv").starts_with("name,puntuación,unit,")
            && folder.read("rows.csv").contains("\nJoão,\"87,5\",")
    );
}

#[test]
fn a_run_that_is_stopped_saved_and_resumed_ends_the_same() {
    let folder = Folder::new("resume");
    let straight = folder.run(&format!("run {QUICK} --file iris.csv --rows straight.csv"));
    assert_eq!(folder.json(&format!("run {QUICK} --file iris.csv --until 150 --save map.json"))["step"], 150);
    std::fs::remove_file(folder.0.join("iris.csv")).unwrap();
    assert_eq!(folder.json("resume map.json --until 300 --save map.json")["step"], 300);
    assert!(folder.pipe("resume map.json --until 7", "").unwrap_err().contains("saved at step 300"));
    assert_eq!(folder.run("resume map.json --rows resumed.csv"), straight);
    assert_eq!(folder.read("resumed.csv"), folder.read("straight.csv"));
}

/// Adds the column that placed rows have and exported rows lack.
fn with_no_unusual_row(csv: &str) -> String {
    let (header, rows) = csv.split_once('\n').unwrap();
    format!("{header},unusual\n{}", rows.replace('\n', ",0\n"))
}

#[test]
fn results_are_written_and_new_rows_placed() {
    let folder = Folder::new("results");
    folder.run(&format!("run {QUICK}&data=iris --save map.json --rows rows.csv --codebook units.csv"));
    folder.run("resume map.json --codebook units.COD");
    assert_eq!(folder.read("units.csv").lines().count(), 13);
    assert!(folder.read("units.COD").starts_with("4 rect 4 3 gaussian\n"));
    assert_eq!(folder.read("rows.csv").lines().count(), 151);
    assert_eq!(folder.run("place map.json iris.csv"), with_no_unusual_row(&folder.read("rows.csv")));
}

#[test]
fn a_map_reads_new_rows_in_its_tables_encoding_and_answers_take_flags() {
    let folder = Folder::new("place");
    folder.write("old.csv", b"Gr\xf6\xdfe;Preis\n1,5;1.200\n2,5;5.400\n4,0;3.100\n");
    folder.run(&format!(
        "run {QUICK} --file old.csv --encoding windows-1252 --rows rows.csv --save map.json --no-table --reveal-rows"
    ));
    assert_eq!(folder.run("place map.json old.csv"), with_no_unusual_row(&folder.read("rows.csv")));
    folder.write("new.csv", "Größe;Preis\n2,5;\n");
    let refusal = folder.pipe("place map.json new.csv --encoding utf-8", "").unwrap_err();
    assert!(refusal.contains("--missing mean"), "{refusal}");
    assert_eq!(folder.run("place map.json new.csv --encoding utf-8 --missing mean").lines().count(), 2);
}

#[test]
fn a_finished_map_says_so_and_trains_on_when_asked() {
    let folder = Folder::new("more");
    let finished = folder.run(&format!("run {QUICK} --file iris.csv --save map.json --no-table"));
    let finished: Value = serde_json::from_str(&finished).unwrap();
    let (result, notes) = folder.pipe("resume map.json", "").unwrap();
    assert_eq!(serde_json::from_str::<Value>(&result).unwrap()["centers"], finished["centers"]);
    assert!(notes.contains("--more"), "{notes}");
    assert!(folder.pipe("resume map.json --more 100", "").unwrap_err().contains("--file"));
    assert_eq!(folder.json("resume map.json --more 100 --file iris.csv")["step"], 500);
}

#[test]
#[cfg(target_os = "linux")]
fn no_output_overwrites_the_input_and_one_that_fails_takes_no_other_with_it() {
    let folder = Folder::new("outputs");
    std::os::unix::fs::symlink("iris.csv", folder.0.join("soft.csv")).unwrap();
    std::fs::hard_link(folder.0.join("iris.csv"), folder.0.join("hard.csv")).unwrap();
    for link in ["soft.csv", "hard.csv"] {
        let refusal = folder.pipe(&format!("run {QUICK} --file iris.csv --rows {link}"), "").unwrap_err();
        assert!(refusal.contains("already uses that file"), "{refusal}");
    }
    let mut redirected = folder.command(&format!("run {QUICK} --file - --rows iris.csv"));
    redirected.stdin(std::fs::File::open(folder.0.join("iris.csv")).unwrap());
    assert!(!redirected.output().unwrap().status.success());
    assert_eq!(folder.read("iris.csv"), IRIS);

    let output =
        folder.command(&format!("run {QUICK}&data=iris --save /dev/full --rows rows.csv")).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("/dev/full"));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["step"], 400);
    assert_eq!(folder.read("rows.csv").lines().count(), 151);
}

#[test]
#[cfg(unix)]
fn an_output_sent_to_a_redirected_stream_is_added_to_its_file() {
    let folder = Folder::new("redirected");
    let result = folder.run(&format!("run {QUICK} --codebook codebook.csv"));
    let codebook = folder.read("codebook.csv");
    for redirection in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        folder.write("log", "earlier\n");
        let line = format!("\"$0\" run '{QUICK}' --codebook {redirection}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_topodrape")]).current_dir(&folder.0);
        assert!(shell.output().unwrap().status.success());
        let log = folder.read("log");
        assert!(log.starts_with("earlier\n") && log.contains(&codebook), "{redirection}: {log}");
        assert_eq!(log.contains(&result), redirection.contains("stdout"));
    }
}

#[test]
fn a_run_that_is_interrupted_keeps_the_old_map() {
    let folder = Folder::new("interrupted");
    folder.run("run steps=10 --file iris.csv --save map.json");
    let before = folder.read("map.json");
    let mut child = folder.command("run steps=1000000000 --file iris.csv --save map.json").spawn().unwrap();
    // The notes on the table come once the outputs are checked, just before the training.
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("map.json"), before);
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn a_refusal_is_one_message_that_names_its_cause() {
    let folder = Folder::new("refusals");
    folder.write("old.xls", b"\xd0\xcf\x11\xe0");
    folder.write("cut.xlsx", &include_bytes!("fixtures/iris.xlsx")[..900]);
    folder.write("cut.json", &include_bytes!("fixtures/v1/table.map.json")[..900]);
    for (arguments, cause) in [
        ("run data=table", "Give the table's file"),
        ("run rows=2 --file absent.csv", "Cannot read absent.csv"),
        ("run rows=2 --file old.xls", "Office file"),
        ("run rows=2 --file cut.xlsx", "not a whole xlsx"),
        ("run rows=2 --file cut.json", "topodrape resume"),
        ("run rows=2 --file iris.csv --encoding klingon", "\"klingon\" is not an encoding"),
        ("run rows=2 --file iris.csv --rows ./iris.csv", "already uses that file"),
        ("run rows=2 --save absent/map.json", "Cannot write absent/map.json"),
        ("run algorithm=pca --codebook units.csv", "no codebook"),
        ("run algorithm=neural-gas&steps=1000000000 --codebook units.cod", "holds a lattice"),
        ("run rows=2000&cols=2000", "the limit"),
        ("resume cut.json", "not a whole saved map"),
        ("place iris.csv iris.csv", "not a saved map"),
    ] {
        let message = folder.pipe(arguments, "").unwrap_err();
        assert!(
            message.starts_with("error: ") && message.contains(cause) && message.lines().count() == 1,
            "{message}"
        );
    }
    assert_eq!(folder.read("iris.csv"), IRIS);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new("pipe");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&format!("run {QUICK} --file iris.csv --save map.json"));
    assert!(command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().success());
    assert_eq!(folder.json("resume map.json")["step"], 400);
}

#[test]
#[cfg(target_os = "linux")]
fn ten_times_the_rows_take_at_most_ten_times_the_memory() {
    let folder = Folder::new("memory");
    let peak_kilobytes = |algorithm: &str, copies: usize| -> usize {
        folder.write("long.csv", IRIS.split_once('\n').unwrap().1.repeat(copies));
        let mut child = folder
            .command(&format!("run algorithm={algorithm}&rows=4&cols=4 --file long.csv"))
            .spawn()
            .unwrap();
        // The result does not fit in the pipe, so the process is still there once its work is done.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        assert!(child.wait_with_output().unwrap().status.success());
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    for algorithm in ["lde", "som"] {
        let (few, many) = (peak_kilobytes(algorithm, 300), peak_kilobytes(algorithm, 3000));
        assert!(many > few && many <= 10 * few, "{algorithm}: {few} kB, then {many} kB");
    }
}

#[test]
fn a_report_names_its_table_and_says_how_well_seeds_agree() {
    let folder = Folder::new("report");
    let result = folder.json("run algorithm=som --file iris.csv --report iris.html --agreement");
    assert_eq!(result["agreement"]["counts"].as_array().unwrap().len(), 3);
    let report = folder.read("iris.html");
    assert!(report.contains("iris.csv") && report.contains("setosa"));
    assert!(report.contains(result["agreement"]["in_words"].as_str().unwrap()));
    assert!(folder.pipe("run algorithm=pca --report none.html", "").unwrap_err().contains("none.html"));
}

#[test]
fn rows_are_written_plainly_unless_their_own_dialect_or_filling_is_asked_for() {
    let folder = Folder::new("dialect");
    folder.write("german.csv", "a;b\n1,5;10\n1,5;\n9,5;90\n9,25;90\n");
    let second_row = |options: &str| {
        folder.run(&format!(
            "run algorithm=kmeans&units=2&missing=keep --file german.csv --rows out.csv{options}"
        ));
        folder.read("out.csv").lines().nth(2).unwrap().to_string()
    };
    assert!(second_row("").starts_with("\"1,5\",,"));
    assert!(second_row(" --own-dialect").starts_with("1,5;;"));
    assert!(folder.read("out.csv").starts_with('\u{feff}'));
    assert!(second_row(" --own-dialect --filled").starts_with("1,5;10;"));
}

#[test]
fn the_pair_for_som_pak_gives_each_row_the_unit_that_we_give_it() {
    let folder = Folder::new("som-pak");
    let result = folder.json(&format!("run {QUICK}&data=wine --som-pak wine"));
    let vectors = |name: &str| -> Vec<Vec<f64>> {
        let text = folder.read(name);
        let lines = text.lines().skip(1).filter(|line| !line.starts_with('#'));
        lines.map(|line| line.split(' ').take(13).map(|value| value.parse().unwrap()).collect()).collect()
    };
    let centers = vectors("wine.cod");
    let nearest = |row: &Vec<f64>| {
        let distance =
            |unit: usize| row.iter().zip(&centers[unit]).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
        (0..centers.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap()
    };
    let units: Vec<_> = vectors("wine.dat").iter().map(nearest).collect();
    assert_eq!(result["assignments"], serde_json::json!(units));
}

#[test]
fn a_sheet_that_a_workbook_lacks_is_refused_with_those_that_it_has() {
    let folder = Folder::new("sheet");
    folder.write("report.xlsx", include_bytes!("fixtures/iris-report.xlsx"));
    let refusal = folder.pipe(&format!("run {QUICK} --file report.xlsx --sheet Nope"), "").unwrap_err();
    assert!(refusal.contains("Nope"), "{refusal}");
    assert!(
        folder.pipe("run seed=1 --file iris.csv --sheet Nope", "").unwrap_err().contains("not a workbook")
    );
}

#[test]
fn neither_a_resumed_map_nor_a_report_lets_the_table_out() {
    let folder = Folder::new("leaks");
    folder.run(&format!("run {QUICK} --file iris.csv --save bare.json --no-table"));
    for (option, holds_table) in [("", false), (" --with-table", true)] {
        folder.run(&format!("resume bare.json --file iris.csv --save again.json{option}"));
        assert_eq!(folder.read("again.json").contains("5.1,3.5,1.4"), holds_table);
    }
    folder
        .run(&format!("run {QUICK}&data=table&table=a,b%0A1,2%0A3.0625,4%0A5,7%0A8,1 --report report.html"));
    assert!(!folder.read("report.html").contains("3.0625"));
}

#[test]
fn a_warning_is_printed_as_one_and_repeated_in_the_report() {
    let folder = Folder::new("warning");
    folder.write("coded.csv", IRIS.replacen("5.1,3.5", "-9999,3.5", 1));
    let (_, notes) = folder.pipe(&format!("run {QUICK} --file coded.csv --report report.html"), "").unwrap();
    assert!(notes.contains("warning: \"-9999\""), "{notes}");
    assert!(folder.read("report.html").contains("looks like a code for a missing value"));
}

#[test]
fn an_export_with_negative_amounts_reads_back_as_it_was() {
    let folder = Folder::new("guarded");
    folder.write(
        "own.csv",
        "cost,cold,-log10(p)\n$0.5,-6°C,0.5\n-$1.5,1°C,5.5\n$2.5,-5°C,1.5\n-$3.5,2°C,6.5\n",
    );
    let first = folder.json(&format!("run {QUICK} --file own.csv --rows rows.csv"));
    let again = folder.json(&format!("run {QUICK} --file rows.csv"));
    assert_eq!([&first["features"], &first["centers"]], [&again["features"], &again["centers"]]);
}

#[test]
fn a_phase_diagram_counts_the_runs_of_each_cell_in_the_order_given_on_any_number_of_cores() {
    let folder = Folder::new("phase");
    let keys = "phase_x=width:2,0.2,0.8&phase_y=rate:0.5,0.01&goal=topographic_error<=0.01&goal_seeds=2";
    let command = format!("phase {QUICK}&{keys}&b.algorithm=lde --file iris.csv");
    let diagram = folder.json(&command);
    for (y, rate) in [0.5, 0.01].into_iter().enumerate() {
        for (x, width) in [2.0, 0.2, 0.8].into_iter().enumerate() {
            let passes = |seed: &u64| {
                let run = folder
                    .json(&format!("run {QUICK}&width={width}&rate={rate}&seed={seed} --file iris.csv"));
                run["measures"]["topographic_error"].as_f64().unwrap() <= 0.01
            };
            assert_eq!(diagram["passes"][y][x], (1..=2).filter(passes).count(), "{width} {rate}");
        }
    }
    assert_ne!(diagram["passes"][0][0], diagram["passes"][0][1]);
    assert_eq!(diagram["compared"][0]["algorithm"], "lde");
    for cores in ["1", "5"] {
        let output = folder.command(&command).env("RAYON_NUM_THREADS", cores).output().unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), diagram);
    }
}

#[test]
fn a_phase_diagram_says_what_is_missing_what_failed_and_that_it_will_take_long() {
    let folder = Folder::new("phase-notes");
    assert!(folder.pipe(&format!("phase {QUICK}"), "").unwrap_err().contains("no axes"));
    let tsne = "phase algorithm=tsne&data=iris&phase_x=perplexity:10,5000&phase_y=steps:2&goal_seeds=1";
    let (result, notes) = folder.pipe(tsne, "").unwrap();
    assert!(
        result.contains(r#""errors":[[0,1]]"#) && notes.contains("At perplexity=5000"),
        "{result} {notes}"
    );

    let long = "phase algorithm=som&steps=1000000000&phase_x=width:1&phase_y=rate:0.1&goal_seeds=100";
    let mut child = folder.command(long).spawn().unwrap();
    let mut warning = [0; 60];
    child.stderr.take().unwrap().read_exact(&mut warning).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(warning.starts_with(b"warning: This diagram has 100 runs, and will take about"));
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let folder = Folder::new("threads");
    folder.write("digits.csv", include_str!("../data/digits.csv"));
    let on_threads = |arguments: &str, threads: &str| {
        let output = folder.command(arguments).env("RAYON_NUM_THREADS", threads).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    let training: String = include_str!("../data/digits.csv").split_inclusive('\n').take(300).collect();
    folder.write("training.csv", training);
    folder.run("run algorithm=tsne&steps=20&scale=none --file training.csv --save tsne.json");
    for arguments in [
        "run algorithm=umap&data=digits&steps=3",
        "run algorithm=umap&data=digits&steps=3&search=approximate&neighbors=4",
        "run algorithm=batch-map&data=digits&steps=3",
        "run algorithm=batch-map&data=digits&steps=2&lattice=hexagonal&rows=29&cols=23",
        "run algorithm=stvq&data=digits&steps=3&rows=15&cols=15",
        "run algorithm=gtm&data=digits&steps=3",
        "run algorithm=lde-batch&data=digits&steps=2&rows=24&cols=24",
        "run algorithm=eigenmaps&data=swiss-roll&samples=3000",
        "place tsne.json digits.csv",
    ] {
        let alone = on_threads(arguments, "1");
        assert!(["2", "5"].iter().all(|threads| on_threads(arguments, threads) == alone), "{arguments}");
    }
}
