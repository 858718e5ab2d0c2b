import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { Link, Route, HashRouter as Router, Routes, useParams } from "react-router-dom";

const Screen = ({ title, children }) => (
  <main>
    <h1>{title}</h1>
    <p>{children}</p>
  </main>
);

function Tea() {
  const { name } = useParams();
  const [teas, setTeas] = useState();
  useEffect(() => {
    fetch("teas.json").then(async (answer) => setTeas(await answer.json()));
  }, []);
  return teas && <Screen title={`Tea: ${name}`}>{teas[name]}</Screen>;
}

createRoot(document.querySelector("#root")).render(
  <Router>
    <nav>
      <Link to="/">Home</Link> <a href="#/delivery">Delivery</a>
      {["sencha", "assam"].map((name) => (
        <a key={name} href={`#/teas/${name}`}>
          {name}
        </a>
      ))}
    </nav>
    <Routes>
      <Route path="/" element={<Screen title="Welcome">Loose leaves, weighed out for you by hand.</Screen>} />
      <Route path="/delivery" element={<Screen title="Delivery">Parcels leave on every weekday.</Screen>} />
      <Route path="/teas/:name" element={<Tea />} />
      <Route path="*" element={<Screen title="Not found">Nothing is at this address.</Screen>} />
    </Routes>
  </Router>,
);
