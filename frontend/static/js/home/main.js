import { setUpCodeForm } from "../ui/code-form.js";
import { setUpRooms } from "./rooms.js";
import { setUpSolo } from "./solo.js";

setUpSolo();
setUpRooms();
setUpCodeForm();
