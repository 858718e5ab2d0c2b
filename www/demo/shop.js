// The shop's screens.

const PRODUCTS = [
  {
    id: "red-mug",
    name: "Red mug",
    price: 14,
    about: "Holds a third of a litre, and keeps its colour in the dishwasher.",
  },
  {
    id: "teapot",
    name: "Teapot",
    price: 38,
    about: "Pours four cups without a drip, through a built-in strainer.",
  },
  {
    id: "milk-jug",
    name: "Milk jug",
    price: 19,
    about: "A small jug with a wide handle, glazed in pale green.",
  },
];

const cards = PRODUCTS.map(
  ({ id, name, price }) => `<li><a href="${hrefFor(`/products/${id}`)}">${name}</a> €${price}</li>`,
);
const shelf = `<ul class="shelf">${cards.join("")}</ul>`;

/** @type {Map<string, [title: string, body: string]>} */
const SCREENS = new Map([
  ["/", ["Stoneware for slow mornings", `<p>Thrown, glazed and fired in small batches.</p>${shelf}`]],
  ["/products", ["Products", shelf]],
  [
    "/about",
    [
      "About us",
      `<p>One wheel, one kiln and a kettle. See <a href="${hrefFor("/shipping")}">how we ship</a>.</p>`,
    ],
  ],
  ["/shipping", ["Shipping", "<p>Everything travels in straw and arrives within a week.</p>"]],
  ["/cart", ["Your cart", "<p>Your cart is empty.</p>"]],
  ...PRODUCTS.map(({ id, name, price, about }) => [
    `/products/${id}`,
    [name, `<p>${about}</p><p>€${price}</p>`],
  ]),
]);

startRouter((route) => {
  const [title, body] = SCREENS.get(route) ?? ["Not found", "<p>There is no such page.</p>"];
  document.title = `${title} · Kiln & Kettle`;
  document.querySelector("main").innerHTML = `<h1>${title}</h1>${body}`;
});
