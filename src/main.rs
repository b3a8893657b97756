fn main() -> std::process::ExitCode {
    topodrape::cli::main()
}
