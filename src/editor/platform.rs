//! What starting the editor needs on Windows and macOS.

use std::process::Command;

/// Adapts the window's options to the system, and closes a console that was opened only for this process.
pub fn prepare(
    #[allow(unused_variables, reason = "only macOS has options")] options: &mut eframe::NativeOptions,
) {
    // The default menu's Quit ends the process at once. Without it, Cmd+Q reaches the editor, which asks about unsaved work.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::EventLoopBuilderExtMacOS;
        options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_default_menu(false)));
    }
    // The program is built for the console, so that a shell waits for its commands and gets their output. When it is
    // started from Explorer, Windows gives it a new console, in which nothing has been printed yet.
    #[cfg(windows)]
    if winapi_util::console::screen_buffer_info(winapi_util::HandleRef::stdout())
        .is_ok_and(|console| console.cursor_position() == (0, 0))
    {
        _ = winsafe::FreeConsole();
    }
}

/// A command that starts this program again, with no console window of its own.
pub fn own_program() -> std::io::Result<Command> {
    #[allow(unused_mut, reason = "only Windows changes the command")]
    let mut command = Command::new(std::env::current_exe()?);
    #[cfg(windows)]
    {
        use std::os::windows::process::CommandExt;
        use std::process::Stdio;
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        command
            .creation_flags(CREATE_NO_WINDOW)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
    }
    Ok(command)
}
