"""What ticket tools call the parts of a comment. Names are without spaces, and best first."""

import re

# Where a ticket keeps its comments.
THREAD = "messages"
LISTS = (THREAD, "comments", "comment", "conversations", "conversation", "replies")
JOURNAL = "commentsandworknotes"
PUBLIC_JOURNALS = ("comments", "additionalcomments", "additionalcommentscustomervisible")
PRIVATE_JOURNALS = ("worknotes", "internalnotes", "privatenotes")
CELLS = (JOURNAL, *PUBLIC_JOURNALS, "comment", *PRIVATE_JOURNALS)
PUBLIC_ENTRY = re.compile(
    r"\((?:(?:additional |customer )?comments?(?: \(customer visible\))?|zusätzliche kommentare"
    r"|commentaires supplémentaires|comentarios adicionales|comentários adicionais)\)$",
    re.IGNORECASE,
)

TICKET = """ticketid issueid issuekey conversationid threadid caseid incidentid requestid dialogueid
    dialogid chatid sessionid elementid ticketnumber casenumber ticket conversation thread key number
    id""".split()
MESSAGE_ID = "commentid messageid commentseq id".split()
POSITION = """commentseq messageseq messageindex messagenumber turn turnid turnindex seq sequence
    position""".split()
SENTENCE_POSITION = "utrseq utteranceseq sentenceseq sentenceindex".split()
TIME = """commentcreated commentdate messagedate sentat timestamp createdat created syscreatedon
    createddate datetime date time""".split()
BODY = """commentbody commenttext messagebody messagetext actionbody body bodytext plainbody htmlbody
    comment message utterance sentence text content value""".split()
# The body's column names that identify a table's header row, spelled as exports write them.
BODY_HEADERS = """comment, comment body, comment text, message body, message text, actionbody, body text,
    plain body, sentence, element id""".split(",")
AUTHOR = """author authorname authorid commentauthor sender sendername speaker from fromemail user
    username userid createdby syscreatedby""".split()
ROLE = "authorrole authortype senderrole sendertype usertype role direction".split()
IS_CUSTOMERS = "incoming inbound iscustomer fromcustomer".split()
IS_AGENTS = "isagent isstaff fromagent outgoing".split()
IS_PRIVATE = "private isprivate internal isinternal".split()
IS_PUBLIC = "public ispublic jsdpublic commentpublic".split()
VISIBILITY = "visibility element commenttype messagetype".split()

YES = ("true", "yes", "y", "t", "1", "1.0")
NO = ("false", "no", "n", "f", "0", "0.0")
CUSTOMERS = """customer reporter requester enduser user client caller visitor guest contact inbound incoming
    in""".split()
AGENTS = """agent assignee admin staff support technician operator assistant outbound outgoing
    out""".split()
MACHINES = "system bot app automation automationforjira trigger rule".split()
PUBLIC = "public external comments reply publicreply publiccomment".split()
PRIVATE = re.compile("private|internal|note|restricted")

# A ticket's own columns, in lower case and with spaces.
REQUESTER = re.compile(
    r"(?:requester|reporter|caller|customer|contact|requested (?:for|by)|opened for"
    r"|request participants)(?: (?:id|name|e-?mail))?"
)
ASSIGNEE = re.compile(
    r"(?:assignee|assigned to|agent|responder|technician|resolved by)(?: (?:id|name|e-?mail))?"
)
