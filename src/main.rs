fn main() -> std::process::ExitCode {
    unbang::cli::main()
}
