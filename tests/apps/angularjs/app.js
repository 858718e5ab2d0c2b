angular.module("library", ["ngRoute"]).config([
  "$routeProvider",
  ($routeProvider) => {
    $routeProvider
      .when("/", { templateUrl: "views/shelves.html" })
      .when("/hours", { template: "<h1>Hours</h1><p>We open at nine, and close when it gets dark.</p>" })
      .when("/shelves/poetry", {
        template: "<h1>Poetry</h1><p>Upstairs, by the window with the armchair.</p>",
      })
      .when("/shelves/travel", { template: "<h1>Travel</h1><p>Maps and guides stand next to the door.</p>" })
      .otherwise({ template: "<h1>Not found</h1><p>Nothing is at this address.</p>" });
  },
]);
