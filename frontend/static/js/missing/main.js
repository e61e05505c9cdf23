import { setUpCodeForm } from "../ui/code-form.js";

setUpCodeForm();
