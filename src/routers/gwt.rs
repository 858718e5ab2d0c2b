use super::{Known, Mode, Switch};

pub const KNOWN: Known = Known {
    title: "GWT",
    in_markup: |has| has("__gwt_historyFrame"),
    probe: "return page.__gwt_activeModules && [];",
    words: WORDS,
    reads_bare_fragments: true,
    ..Known::DEFAULT
};

const WORDS: &str = "\
GWT's `History` keeps its tokens in the fragment. Give `PlaceHistoryHandler` a `Historian` of your own, which
reads the token from the path under `__ROOT__`, writes it with `pushState` and listens for `popstate`.";

pub const SWITCH: Switch = Switch {
    unparsed_signs: &[
        ("implements Historian", Mode::RealPaths),
        ("History.addValueChangeHandler(", Mode::HashByDefault),
        ("new PlaceHistoryHandler(", Mode::HashByDefault),
    ],
    ..Switch::DEFAULT
};
