"""Common given names, model-written. A row that holds one is a person's, and neither a title nor headings.

A missing name costs a question at most, so those that could head a column, such as Will, are left out.
"""

import re

from .headings import key

_LISTING = """
    aaliyah aarav aaron abdul abdullah abel abigail abril ada adam addison aditya adrian adriana agustin
    agustina ahmad ahmed aidan aiden ainhoa aino aisha aitana alan alba albert alberto alejandra alejandro
    alex alexa alexander alexandra alexis alfie alfonso alfredo ali alice alicia alina alison allison alma
    alonso alvaro alyssa amanda amara amber amelia amina amir amira amy ana ananya andre andrea andres andrew
    angel angela angelica angelina anh anika ann anna anne annie anouk anthony antonella antonia antonio
    araceli archie aria ariana arjun armando arthur arturo asher ashley aubrey audrey aurora austin ava avery
    axel aya ayse bart bas beatriz bella ben benjamin bianca bilal blake blanca bo boaz bob brady bram brandon
    brayden brenda brian brianna brooke bruno bryan caleb cameron camila carla carlos carlota carmen carolina
    caroline carter cas catalina catherine cecilia cesar charles charlie charlotte chloe chris christian
    christina christopher claire clara claudia cody cole colin connor cora cristian cristina daan daisy damian
    dana daniel daniela danielle dante dario david delfina demi dennis derek deshawn destiny devon diana diego
    dominic dulce dylan eduardo edward edwin elena eli eliana elias elif elijah eline elisa elise elizabeth
    ella ellie elliot elsa emiliano emil emilia emilio emily emir emma emmanuel enrique enzo eric erica erick
    erik erin ernesto esmeralda esteban esther ethan eva evan evelyn evi evie ezra fabian facundo faith fatima
    felipe felix femke fenna fernanda fernando finn fiona fleur floor florencia floris francisco frank freddie
    freya gabriel gabriela gabriella gael gavin george georgia gerardo gianna gijs gloria gonzalo grace
    grayson guadalupe guillermo gustavo guus hailey hamza hana hanna hannah harper harry hassan hazel hector
    helen helena henry hidde hina holly hudson hugo hussein ian ibrahim ignacio iker ilse imani imran ines
    irene iris isa isaac isabel isabella isabelle isaiah isla ismael ismail ivan ivy jace jack jackson jacob
    jacqueline jada jade jaime jake jamal james jamie jan jane jasmijn jasmine jason jasper javier jaxon
    jayden jayla jelle jenna jennifer jens jeremiah jeremy jesse jessica jesus jia jill jimena jin joao
    joaquin jocelyn joe joel joep john jonah jonas jonathan joost jordan jorge joris jose josefina joseph
    josephine josh joshua josiah josue juan juana julia julian juliana julie julieta julio jun justin kai
    kaitlyn karen karim karina karla kate katherine katie kayla kaylee keisha kelly kenji kevin khadija kiara
    kim kimberly koen kyle kylie landon lara lars laura lauren lautaro layla lea leah leila lena leo leon
    leonardo leslie leticia levi liam lieke liliana lillian lily lina linda lisa liv liz logan lola lorena
    lorenzo lotte louis louise luca lucas lucia luciana lucy luis luisa lukas luke luna luuk luz lydia lynn
    maaike maartje mackenzie madeline madison maeve maite malik manuel manuela mara marc marco marcos marcus
    margaret maria mariam mariana marina mario marisol marit marta martha martin martina mary maryam mason
    mateo mathias matias matilda mats matteo matthew maud mauricio max maximiliano maya mees megan mehmet mei
    melanie melissa merel mia michael michelle miguel mike mila milan miles millie milo minh mira miranda
    miriam mohamed mohammad mohammed molly monica morgan muhammad mustafa nadia naomi natalia natalie nathan
    nathaniel nerea nevaeh nia nicholas nick nicolas nicole niels nienke nina noa noah noe nolan noor nora
    nour nuria olaf oliver olivia omar oscar owen pablo paige paloma paola patricia patrick paul paula paulina
    pedro penelope peter phoebe pien pieter pilar pim poppy priya puck quentin quinn rachel rafael rahul ramon
    raquel raul rebecca regina renata renee ricardo richard rick riley robert roberto robin rocio rodrigo
    rohan romina roos rosa rose ruben ruby ruth ryan saar sadie salma salvador sam samantha sami samir samira
    samuel sander sandra sanne santiago sara sarah saul savannah scarlett sean sebastian selena sem sergio
    siem sienna silvia simon sofia sofie sophia sophie soren stella stephanie stephen steven stijn susan
    susana sven sydney tariq taylor teresa tess tessa teun theo theodore thiago thijs thomas ties tijn tim
    timothy tobias tom tomas tristan tyler valentin valentina valeria valerie vanessa vera veronica vicente
    victor victoria vincent violet violeta vivian wei william willow wouter wyatt xavier ximena yara yasmin
    yasmine yesenia youssef yuki yusuf zachary zainab zara zoe zoey
"""
_COMMON = frozenset(_LISTING.split())


def holds_a_given_name(text: str) -> bool:
    return not _COMMON.isdisjoint(map(key, re.split(r"[\s,\-]+", text)))
