// One code-server serves them all, since it is slow to start.
import "./headless";
import "./editor";
import "./typing";
import "./handoff";
import "./source-control";
import "./chat";
import "./panel";
import "./keeping";
import "./lifecycle";
