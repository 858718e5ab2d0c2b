use super::{Known, Mode, Switch};

pub const KNOWN: Known = Known {
    title: "Flutter",
    in_markup: |has| has("flt-renderer") || has("flt-embedding"),
    scripts: &["flutter.js", "flutter_bootstrap.", "main.dart."],
    probe: "return page._flutter.loader && [];",
    words: WORDS,
    needs_base: true,
    ..Known::DEFAULT
};

const WORDS: &str = "\
Add `flutter_web_plugins` from the Flutter SDK to `pubspec.yaml`, and build with `--base-href __ROOT__`.

```dart
import 'package:flutter_web_plugins/url_strategy.dart';

void main() {
  usePathUrlStrategy();
  runApp(const MyApp());
}
```";

pub const SWITCH: Switch = Switch {
    unparsed_signs: &[("PathUrlStrategy", Mode::RealPaths), ("runApp(", Mode::HashByDefault)],
    ..Switch::DEFAULT
};
