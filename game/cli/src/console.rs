//! The console that Windows opens for a program that was started by a double click.

/// Closes the console if no other process shares it, so that a game shows only its window. One
/// that was started from a shell keeps printing there. Off Windows, it does nothing.
pub fn let_go_of_own_console() {
    #[cfg(windows)]
    free_if_unshared();
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn free_if_unshared() {
    use std::io::{IsTerminal, stderr, stdin, stdout};
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };

    let mut process = 0;
    // SAFETY: there is room for the one id that it is told of. With more, it only counts them.
    if unsafe { GetConsoleProcessList(&mut process, 1) } != 1 {
        return;
    }
    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    // The console's handles close with it, and their numbers could be given to files that we open.
    // A stream that goes to a file or a pipe is left as it is.
    for (stream, _) in streams.into_iter().filter(|(_, is_the_consoles)| *is_the_consoles) {
        // SAFETY: null means no handle, which the standard library takes as a stream that discards.
        unsafe { SetStdHandle(stream, std::ptr::null_mut()) };
    }
    // SAFETY: it takes no arguments, and the standard streams no longer lead to the console.
    unsafe { FreeConsole() };
}
