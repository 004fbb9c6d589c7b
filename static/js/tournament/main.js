import { followTournament } from "./live.js";

followTournament(document.getElementById("tournament"));
