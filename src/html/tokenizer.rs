//! lol_html's tokenizer, without its rewriter.
//!
//! The rewriter matches selectors against a stack of every element, which takes more time than
//! tokenizing does. The layer below it sits behind the crate's `_integration_test` feature and
//! may change in any release, so `Cargo.toml` pins the version and only this file touches it.

use std::hash::{Hash, Hasher};

use lol_html::errors::RewritingError;
use lol_html::html_content::DocumentEnd;
pub(super) use lol_html::html_content::{Attribute, TextType};
use lol_html::{
    AsciiCompatibleEncoding, LocalName, SharedMemoryLimiter, StartTagHandlingResult, TransformController,
    TransformStream, TransformStreamSettings,
};
pub(super) use lol_html::{
    LocalNameHash as Name, Namespace, StartTag, Tag as Known, Token, TokenCaptureFlags as Wanted,
};

/// Hears the name of every tag, and gets whole only the tokens that it asks for.
pub(super) trait Listener {
    const AT_FIRST: Wanted;

    fn start_tag(&mut self, _: Name, _: Namespace) -> Wanted {
        Self::AT_FIRST
    }

    fn end_tag(&mut self, _: Name) -> Wanted {
        Self::AT_FIRST
    }

    /// Whether to go on.
    fn token(&mut self, token: &Token<'_>) -> bool;
}

/// Reads `chunks` as one text.
pub(super) fn tokenize(chunks: &[&[u8]], listener: &mut impl Listener) {
    let mut stream = TransformStream::new(TransformStreamSettings {
        transform_controller: Controller(listener),
        output_sink: |_: &[u8]| {},
        preallocated_parsing_buffer_size: 0,
        memory_limiter: SharedMemoryLimiter::new(usize::MAX),
        encoding: AsciiCompatibleEncoding::utf_8(),
        next_encoding: Default::default(),
        strict: false,
        graceful_bail_out_on_memory_limit_exceeded: false,
        graceful_bail_out_on_content_handler_error: false,
    });
    // With no memory limit and no strict mode, the only error is the listener's own stop.
    let _ = chunks.iter().try_for_each(|chunk| stream.write(chunk)).and_then(|()| stream.end());
}

/// One of 64 bits, always the same for a name.
#[inline]
pub(super) fn bit_of(name: Name) -> u64 {
    /// A name is a number, which it gives only to a hasher.
    struct Number(u64);

    impl Hasher for Number {
        fn write(&mut self, _: &[u8]) {}

        fn write_u64(&mut self, number: u64) {
            self.0 = number;
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut number = Number(0);
    name.hash(&mut number);
    1 << (number.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58)
}

struct Controller<'a, L>(&'a mut L);

/// Names too long or too odd to hash, such as those of custom elements, all become one.
fn hash(name: LocalName<'_>) -> Name {
    match name {
        LocalName::Hash(hash) => hash,
        LocalName::Bytes(_) => Name::from("-"),
    }
}

impl<L: Listener> TransformController for Controller<'_, L> {
    fn initial_capture_flags(&self) -> Wanted {
        L::AT_FIRST
    }

    fn handle_start_tag(
        &mut self,
        name: LocalName<'_>,
        namespace: Namespace,
    ) -> StartTagHandlingResult<Self> {
        Ok(self.0.start_tag(hash(name), namespace))
    }

    fn handle_end_tag(&mut self, name: LocalName<'_>) -> Wanted {
        self.0.end_tag(hash(name))
    }

    fn handle_token(&mut self, token: &mut Token<'_>) -> Result<(), RewritingError> {
        if self.0.token(token) {
            Ok(())
        } else {
            Err(RewritingError::ContentHandlerError(std::fmt::Error.into()))
        }
    }

    fn handle_end(&mut self, _: &mut DocumentEnd<'_>) -> Result<(), RewritingError> {
        Ok(())
    }

    fn should_emit_content(&self) -> bool {
        false
    }
}
