use super::*;
use crate::testing::open;

const TASK: &str = "algorithm=som&rows=8&cols=8&steps=5000&rate=0.4&width=0.3&goal=folded_share=0&goal_seeds=4&goal_passes=3&may_change=width";
const LINK: &str = "https://example.org/#v=2&algorithm=som&layers=a,b";

fn verdicts(tasks: &[&str], links: &[&str]) -> Vec<Verdict> {
    let student = Student { links: links.iter().map(|it| it.to_string()).collect(), ..Student::default() };
    verdicts_of(&open_tasks(tasks, None).unwrap(), &student)
}

fn verdict(link: &str) -> Verdict {
    verdicts(&[TASK], &[link]).remove(0)
}

fn answer(task: &str, changes: &str) -> String {
    open(&open(task).preset.changed(changes).unwrap().to_string()).preset.to_string()
}

#[test]
fn only_an_allowed_change_that_meets_the_lecturers_goal_passes() {
    assert!(!verdict(&answer(TASK, "")).passed);
    assert!(verdict(&answer(TASK, "width=4&seed=77&layers=units")).passed);
    for cheat in ["goal=folded_share<=1", "goal_passes=1&goal_seeds=1", "goal="] {
        let verdict = verdict(&answer(TASK, cheat));
        assert!(!verdict.passed && verdict.seeds.len() == 4, "{cheat}");
    }
    for (cheat, named) in
        [("width=4&start=pca", "start"), ("may_change=rows&rows=2", "rows"), ("algorithm=gtm", "method")]
    {
        assert!(verdict(&answer(TASK, cheat)).remark.contains(named), "{cheat}");
    }
    assert!(verdict(&(answer(TASK, "") + "&edits=1:width:3")).remark.contains("on its way"));
}

#[test]
fn each_link_is_judged_by_the_task_that_it_answers() {
    let small = "algorithm=som&rows=3&cols=3&steps=50&goal_seeds=1&may_change=width";
    let tasks = [
        format!("{small}&goal=width>2"),
        format!("{small}&goal=width<0.5"),
        format!("{small}&goal=width>2&rate=0.123"),
    ];
    let tasks = tasks.each_ref().map(String::as_str);
    let passes = |links: &[&str]| verdicts(&tasks, links).iter().map(|it| it.passed).collect::<Vec<_>>();
    let [first, second, third] =
        [(0, "width=3"), (1, "width=0.4"), (2, "width=3")].map(|(at, changes)| answer(tasks[at], changes));
    assert_eq!(passes(&[&third, &second, &first]), [true, true, true]);
    assert_eq!(passes(&[&third]), [false, false, true]);
    assert_eq!(
        verdicts(&tasks, &[&first])[1].full_remark(),
        "Task 2: No link on this line answers this task."
    );
    assert!(verdicts(&tasks, &[&first, "begin=1&algorithm=som"])[1].remark.contains("cut short"));
    assert!(verdicts(&tasks[2..], &[&first, &third])[0].passed);
}

/// Reads a class in which `@@` stands for the link, and gives each name with its number of links.
fn read(text: &str) -> String {
    let Class { students, .. } = Class::read(&text.replace("@@", LINK)).unwrap();
    assert!(students.iter().flat_map(|it| &it.links).all(|link| link == LINK), "{students:?}");
    students.iter().map(|it| format!("{} {}", it.name, it.links.len())).collect::<Vec<_>>().join("/")
}

#[test]
fn plain_lines_are_read_as_people_save_them() {
    let text = "Zoë Li\t@@\r\n\n\"Okafor, N\",\"@@\"\nKim,@@,\n;;\n@@ thanks\nLate\nLi, B 2 @@";
    assert_eq!(read(text), "Zoë Li 1/Okafor, N 1/Kim 1/line 6 1/Late 0/Li, B 2 1");
    assert_eq!(read("Late\nZoë Li @@"), "Late 0/Zoë Li 1");
    assert_eq!(read("Late, Al\nLi, Zoë @@"), "Late, Al 0/Li, Zoë 1");
}

#[test]
fn exports_give_the_same_class() {
    let escaped = LINK.replace('&', "&amp;");
    for text in [
        "Name Link\nAl Late\nZoë Li @@",
        "Name,Link\n-,-\nAl Late,\nZoë Li,@@\nTotal,",
        "Al,Late,17,al@example.org,\nZoë,Li,18,zoe@example.org,\"@@\"",
        "\u{feff}Homework 3\r\n\r\nSurname;First name;ID number;Online text\r\nLate;Al;17;-\r\nLi;Zoë;18;@@\r\n",
        "Student,ID,Section,Knots (12)\n,,,Manual Posting\n    Points Possible,,,1.00\nAl Late,17,A,\nZoë Li,18,A,\"@@\"",
        "Timestamp,Paste your link,Your name\n1/2/2026 9:00,sorry,Al Late\n1/2/2026 9:05,\"Here:\n@@\nThanks\",Zoë Li",
        "Vorname\tNachname\tMatrikel\tAbgabe\nAl\tLate\t17\t\nZoë\tLi\t18\t@@",
        "| Name | Link |\n|---|---|\n| Al Late | |\n| Zoë Li | @@ |",
        &format!("sep=;\nName;Text;Time\nAl Late;;9:00\nZoë Li;<p>{escaped}&nbsp;</p>;9:05"),
        &format!("Name,Text\nAl Late\nZoë Li,\"<p><a href=\"\"{escaped}\"\">#algorithm=s…</a></p>\""),
        &format!("Al Late\nZoë Li <a href='{escaped}'>mine</a>"),
    ] {
        assert_eq!(read(text), "Al Late 0/Zoë Li 1", "{text}");
    }
    assert_eq!(read("Email,One,Two\na@example.org,@@,@@"), "a@example.org 2");
    assert!(Class::read(&format!("Name,Link\nAl,{LINK}\n\"Bo,\nCy,{LINK}")).is_err());
}

#[test]
fn the_gradebook_keeps_ids_and_runs_no_formula() {
    let task = "algorithm=som&rows=3&cols=3&steps=50&goal_seeds=1&may_change=width&goal=width>2";
    let class = Class::read(&format!("Name,ID,Link\n=1+1,007,{task}&width=3\nLate,8,")).unwrap();
    let judged = judge_on_all_cores(&[task], None, &class.students).unwrap();
    let expected =
        "Name,ID,Task 1,Points,Remarks\n'=1+1,007,1,1,\nLate,8,0,0,There is no link on this line.\n";
    assert_eq!(gradebook(&class, &judged), expected);
}
