//! What the Fix tab needs. Its map stays in wasm, as copying a long one for each keystroke would show.

mod editor;
mod kit;
mod verifier;
